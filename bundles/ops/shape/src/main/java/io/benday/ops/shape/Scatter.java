package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** What {@link ScatterElements} was called before opset 11. */
@Component(service = OpDefinition.class)
public final class Scatter implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("Scatter").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.tensor(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(
        parts
            .op(OpId.onnx("ScatterElements"), parts.node().inputs())
            .with(parts.attributes())
            .output());
  }
}
