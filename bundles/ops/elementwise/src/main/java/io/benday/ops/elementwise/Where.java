package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.PrimitiveIterator;
import org.osgi.service.component.annotations.Component;

/** Takes the second input's element where the condition holds, and the third's elsewhere. */
@Component(service = OpDefinition.class)
public final class Where implements OpDefinition, PlainKernel, Differentiable, Elementwise {
  @Override
  public OpId id() {
    return OpId.onnx("Where").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.typed(0, DataType.BOOL);
    DataType type = operands.typed(2, operands.dataType(1)).dataType();
    return List.of(new TensorType(type, Broadcasting.shape(operands)));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor condition = call.input(0);
    Tensor ifTrue = call.input(1);
    Tensor ifFalse = call.input(2);
    Tensor y = call.output(0);
    PrimitiveIterator.OfLong conditions = Broadcasting.indices(call, 0);
    PrimitiveIterator.OfLong trues = Broadcasting.indices(call, 1);
    PrimitiveIterator.OfLong falses = Broadcasting.indices(call, 2);
    for (long i = 0; i < y.size(); i++) {
      boolean holds = condition.getBoolean(conditions.nextLong());
      long atTrue = trues.nextLong();
      long atFalse = falses.nextLong();
      y.copyFrom(i, holds ? ifTrue : ifFalse, holds ? atTrue : atFalse, 1);
    }
  }

  @Override
  public void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    if (pass.needs(1)) {
      pass.contribute(1, Formulas.masked(pass, pass.input(0), dy));
    }
    if (pass.needs(2)) {
      pass.contribute(2, Formulas.maskedUnless(pass, pass.input(0), dy));
    }
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input != 0;
  }
}
