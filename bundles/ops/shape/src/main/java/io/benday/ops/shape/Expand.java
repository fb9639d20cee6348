package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** Broadcasts the data against a shape. Where that shape has a 1, the data's dimension stays. */
@Component(service = OpDefinition.class)
public final class Expand extends Rearrangement implements View {
  @Override
  public OpId id() {
    return OpId.onnx("Expand").since(8);
  }

  @Override
  Shape outputShape(Operands operands) {
    return operands.shape(0).broadcast(Arguments.shape(operands, 1));
  }

  @Override
  public ElementMap elementMap(Operands operands, int output) {
    return ElementMap.broadcast(operands.shape(0), outputShape(operands));
  }

  /** The engine undoes broadcasting. */
  @Override
  Value gradient(Backward pass, Value dy) {
    return dy;
  }
}
