package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Flips every bit of an integer. */
@Component(service = OpDefinition.class)
public final class BitwiseNot implements OpDefinition, PlainKernel, Elementwise {
  @Override
  public OpId id() {
    return OpId.onnx("BitwiseNot").since(18);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.integer(0));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      y.setLong(i, ~x.getLong(i));
    }
  }
}
