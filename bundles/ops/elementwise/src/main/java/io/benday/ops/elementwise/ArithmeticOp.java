package io.benday.ops.elementwise;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.InPlaceCapable.Offer;
import io.benday.op.Modifier;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Arithmetic on two numbers. Floats are computed in double, and integers in long, wrapping. */
abstract class ArithmeticOp extends BinaryOp implements Differentiable {
  abstract DoubleBinaryOperator onFloats();

  abstract LongBinaryOperator onIntegers(Operands operands);

  abstract Value leftGradient(Backward pass, Value dy, Value a, Value b);

  abstract Value rightGradient(Backward pass, Value dy, Value a, Value b);

  @Override
  DataType resultType(Operands operands) {
    return operands.typed(1, operands.numeric(0).dataType()).dataType();
  }

  @Override
  ElementKernel kernel(Operands operands, Tensor a, Tensor b, Tensor y) {
    if (y.dataType().isFloating()) {
      DoubleBinaryOperator function = onFloats();
      return (i, left, right) ->
          y.setDouble(i, function.applyAsDouble(a.getDouble(left), b.getDouble(right)));
    }
    LongBinaryOperator function = onIntegers(operands);
    return (i, left, right) ->
        y.setLong(i, function.applyAsLong(a.getLong(left), b.getLong(right)));
  }

  @Override
  public final void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    Value a = pass.input(0);
    Value b = Broadcasting.alignedRight(pass);
    if (pass.needs(0)) {
      pass.contribute(0, leftGradient(pass, dy, a, b));
    }
    if (pass.needs(1)) {
      Value db = rightGradient(pass, dy, a, b);
      pass.contribute(
          1,
          Broadcasting.isByAxis(pass) ? pass.reshapeLike(pass.sumLike(db, b), pass.input(1)) : db);
    }
  }

  /** Offers the in-place forms that write over the left input, and over the right one. */
  static List<Offer> overEitherSide(Operands operands) {
    String type = operands.node().op().type();
    List<Offer> offers = new ArrayList<>(Modifier.overwriting(operands, 0, type + "LhsInplace"));
    offers.addAll(Modifier.overwriting(operands, 1, type + "RhsInplace"));
    return offers;
  }
}
