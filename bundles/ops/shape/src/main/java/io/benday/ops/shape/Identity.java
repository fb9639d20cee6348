package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Passes its input on, be it a tensor, a sequence or an optional. */
@Component(service = OpDefinition.class)
public final class Identity implements OpDefinition, View, Foldable, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("Identity").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.type(0));
  }

  @Override
  public ElementMap elementMap(Operands operands, int output) {
    return ElementMap.dense(operands.shape(0));
  }

  @Override
  public void evaluate(Invocation call) {
    if (call.datum(0) instanceof Tensor) {
      View.super.evaluate(call);
    } else {
      call.setOutput(0, call.datum(0));
    }
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    return List.of(expansion.input(0));
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.outputGradient(0));
  }
}
