package io.benday.tile.ops;

import io.benday.tensor.DataType;
import io.benday.tile.elementwise.Formula;
import java.util.function.DoubleUnaryOperator;

/**
 * A function of one element that {@link UnaryOp} lacks. Its result is rounded to the operand's
 * type.
 *
 * @param cyclesPerVector what a worker takes for 64 bits of results, with the load and the store
 */
public record UnaryFunction(int cyclesPerVector, DoubleUnaryOperator function) {
  static final int POLYNOMIAL_CYCLES = 30;

  /** Returns a function that costs as much as an addition. */
  public static UnaryFunction simple(DoubleUnaryOperator function) {
    return new UnaryFunction(Formula.SIMPLE_CYCLES, function);
  }

  /** Returns a function that a tile has no instruction for, and would approximate. */
  public static UnaryFunction polynomial(DoubleUnaryOperator function) {
    return new UnaryFunction(POLYNOMIAL_CYCLES, function);
  }

  Formula formula(DataType type) {
    return new Formula("UnaryOp", type, type, cyclesPerVector, Formula.onFloats(function));
  }
}
