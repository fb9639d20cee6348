package io.benday.testkit;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/** Doubles its input, with the fault that its {@code fault} attribute names. */
final class Twice implements OpDefinition, PlainKernel, Differentiable, Foldable {
  private static boolean has(Operands operands, String fault) {
    return operands.attributes().getString("fault", "").equals(fault);
  }

  @Override
  public OpId id() {
    return new OpId("test", "Twice", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    if (has(operands, "narrow")) {
      operands.typed(0, DataType.FLOAT32);
    }
    return List.of(has(operands, "guesses") && !x.isStatic() ? x.withShape(Shape.of(1)) : x);
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), x -> 2 * x);
    if (has(call, "scribbles")) {
      call.input(0).setDouble(0, 0);
    }
  }

  @Override
  public void differentiate(Backward pass) {
    Value gradient =
        has(pass, "unchained") ? pass.scalarLike(pass.input(0), 1) : pass.outputGradient(0);
    if (has(pass, "silent")) {
      return;
    }
    pass.contribute(0, gradient);
    if (!has(pass, "halves")) {
      pass.contribute(0, gradient);
    }
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    return has(expansion, "vanishes") ? List.of(expansion.input(0)) : List.of();
  }
}
