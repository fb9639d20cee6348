package io.benday.tile.ops;

import io.benday.tensor.DataType;
import io.benday.tile.elementwise.ErrorFunction;
import io.benday.tile.elementwise.Formula;
import java.util.function.DoubleUnaryOperator;

/**
 * A function of one element. Floats are computed in double and rounded once. {@link #ABSOLUTE},
 * {@link #NEGATE}, {@link #RELU}, {@link #SIGNUM} and {@link #SQUARE} keep integers exact, and the
 * others truncate their result.
 */
public enum UnaryOp {
  ABSOLUTE,
  /** For integers only, which it keeps exact. */
  BITWISE_NOT,
  CEIL,
  COS,
  ERF,
  EXPONENT,
  EXPONENT_MINUS_ONE,
  FLOOR,
  /** The Gaussian error linear unit in its tanh form. */
  GELU,
  GELU_ERF,
  INVERSE,
  IS_FINITE,
  IS_INF,
  IS_NAN,
  LOGARITHM,
  LOGARITHM_ONE_PLUS,
  LOGICAL_NOT,
  NEGATE,
  RELU,
  /** A half goes to the even neighbour. */
  ROUND,
  RSQRT,
  SIGMOID,
  SIGNUM,
  SIN,
  SQRT,
  SQUARE,
  TANH;

  public DataType resultType(DataType operand) {
    return switch (this) {
      case IS_FINITE, IS_INF, IS_NAN, LOGICAL_NOT -> DataType.BOOL;
      default -> operand;
    };
  }

  Formula formula(DataType type) {
    return new Formula(
        "UnaryOp",
        type,
        resultType(type),
        cyclesPerVector(type.byteSize() == 2),
        type.isFloating() ? Formula.onFloats(onFloats()) : onIntegers(type.isUnsigned()));
  }

  private Formula.Arithmetic onIntegers(boolean unsigned) {
    return switch (this) {
      case ABSOLUTE -> Formula.onIntegers(x -> unsigned ? x : Math.abs(x));
      case BITWISE_NOT -> Formula.onIntegers(x -> ~x);
      case CEIL, FLOOR, ROUND -> Formula.onIntegers(x -> x);
      case NEGATE -> Formula.onIntegers(x -> -x);
      case RELU -> Formula.onIntegers(x -> unsigned ? x : Math.max(x, 0));
      case SIGNUM -> Formula.onIntegers(x -> unsigned && x != 0 ? 1 : Long.signum(x));
      case SQUARE -> Formula.onIntegers(x -> x * x);
      default -> Formula.onFloats(onFloats());
    };
  }

  private DoubleUnaryOperator onFloats() {
    return switch (this) {
      case ABSOLUTE -> Math::abs;
      case BITWISE_NOT -> throw new IllegalArgumentException(this + " takes integers, not floats");
      case CEIL -> Math::ceil;
      case COS -> Math::cos;
      case ERF -> ErrorFunction::erf;
      case EXPONENT -> Math::exp;
      case EXPONENT_MINUS_ONE -> Math::expm1;
      case FLOOR -> Math::floor;
      case GELU -> x -> x / (1 + Math.exp(-Math.sqrt(8 / Math.PI) * x * (1 + 0.044715 * x * x)));
      case GELU_ERF -> x -> x / 2 * ErrorFunction.erfc(-x / Math.sqrt(2));
      case INVERSE -> x -> 1 / x;
      case IS_FINITE -> x -> Double.isFinite(x) ? 1 : 0;
      case IS_INF -> x -> Double.isInfinite(x) ? 1 : 0;
      case IS_NAN -> x -> Double.isNaN(x) ? 1 : 0;
      case LOGARITHM -> Math::log;
      case LOGARITHM_ONE_PLUS -> Math::log1p;
      case LOGICAL_NOT -> x -> x == 0 ? 1 : 0;
      case NEGATE -> x -> -x;
      case RELU -> x -> Math.max(x, 0);
      case ROUND -> Math::rint;
      case RSQRT -> x -> 1 / Math.sqrt(x);
      case SIGMOID -> x -> 1 / (1 + Math.exp(-x));
      case SIGNUM -> Math::signum;
      case SIN -> Math::sin;
      case SQRT -> Math::sqrt;
      case SQUARE -> x -> x * x;
      case TANH -> Math::tanh;
    };
  }

  private int cyclesPerVector(boolean half) {
    return switch (this) {
      case EXPONENT, EXPONENT_MINUS_ONE, LOGARITHM, LOGARITHM_ONE_PLUS -> half ? 4 : 6;
      case INVERSE -> half ? 21 : 10;
      case SQRT, RSQRT -> half ? 23 : 10;
      case TANH, SIGMOID -> half ? 4 : 11;
      case COS, SIN, ERF, GELU, GELU_ERF -> UnaryFunction.POLYNOMIAL_CYCLES;
      default -> Formula.SIMPLE_CYCLES;
    };
  }
}
