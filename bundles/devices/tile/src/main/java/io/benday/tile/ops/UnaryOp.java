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
  /** The value without its sign. */
  ABSOLUTE,
  /** Flips every bit. For integers only, which it keeps exact. */
  BITWISE_NOT,
  /** Rounds up to a whole number. */
  CEIL,
  /** The cosine of an angle in radians. */
  COS,
  /** The Gauss error function. */
  ERF,
  /** The power {@code e^x}. */
  EXPONENT,
  /** Gives {@code e^x - 1}, accurately near 0. */
  EXPONENT_MINUS_ONE,
  /** Rounds down to a whole number. */
  FLOOR,
  /** The Gaussian error linear unit in its tanh form. */
  GELU,
  /** The Gaussian error linear unit in its exact form. */
  GELU_ERF,
  /** The reciprocal, {@code 1 / x}. */
  INVERSE,
  /** Whether it is neither NaN nor infinite, as a bool. */
  IS_FINITE,
  /** Whether it is an infinity of either sign, as a bool. */
  IS_INF,
  /** Whether it is NaN, as a bool. */
  IS_NAN,
  /** The natural logarithm. */
  LOGARITHM,
  /** Gives {@code log(1 + x)}, accurately near 0. */
  LOGARITHM_ONE_PLUS,
  /** Whether it is 0 or false, as a bool. */
  LOGICAL_NOT,
  /** The value with the other sign. */
  NEGATE,
  /** The greater of the value and 0. */
  RELU,
  /** Rounds to the nearest whole number. A half goes to the even neighbour. */
  ROUND,
  /** The reciprocal of the square root. */
  RSQRT,
  /** The logistic function, {@code 1 / (1 + e^-x)}. */
  SIGMOID,
  /** Gives -1, 0 or 1 by the sign, and NaN for NaN. */
  SIGNUM,
  /** The sine of an angle in radians. */
  SIN,
  /** The square root: NaN below 0. */
  SQRT,
  /** The value times itself. */
  SQUARE,
  /** The hyperbolic tangent. */
  TANH;

  /** Returns {@code bool} for a test or a logical op, and else the operand's type. */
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
