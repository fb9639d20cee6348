package io.benday.tile.ops;

import static io.benday.tile.elementwise.Powers.divisor;

import io.benday.tensor.DataType;
import io.benday.tile.elementwise.Formula;
import io.benday.tile.elementwise.Powers;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * A function of two elements of one type. Floats are computed in double and rounded once; integers
 * are exact, and wrap. Comparisons and logical ops give bools.
 */
public enum BinaryOp {
  /** The sum. */
  ADD,
  /** The angle of the point (right, left). For floats only. */
  ATAN2,
  /** The bits that both have. For integers only, as are the other bitwise ops and the shifts. */
  BITWISE_AND,
  /** The bits that either has. */
  BITWISE_OR,
  /** The bits that just one has. */
  BITWISE_XOR,
  /**
   * Left divided by right. It truncates integers towards zero, and an integer divisor of zero fails
   * the run.
   */
  DIVIDE,
  /** Whether they are equal. NaN equals nothing, and fails the four tests of order too. */
  EQUAL,
  /** Whether left is above right. */
  GREATER_THAN,
  /** Whether left is at least right. */
  GREATER_THAN_EQUAL,
  /** Whether left is below right. */
  LESS_THAN,
  /** Whether left is at most right. */
  LESS_THAN_EQUAL,
  /** Whether both are other than 0. */
  LOGICAL_AND,
  /** Whether either is other than 0. */
  LOGICAL_OR,
  /** The greater, or NaN if either is NaN. */
  MAXIMUM,
  /** The lesser, or NaN if either is NaN. */
  MINIMUM,
  /** The remainder with the divisor's sign. */
  MODULO,
  /** The product. */
  MULTIPLY,
  /** Whether they differ, as NaN does from everything. */
  NOT_EQUAL,
  /**
   * Left to the power of right. The exponent may be of another type than the base and the result.
   */
  POWER,
  /** The remainder with the dividend's sign. */
  REMAINDER,
  /** Moves left's bits up by right places. A shift by 64 or more leaves 0. */
  SHIFT_LEFT,
  /** Moves the bits of an unsigned left down by right places. A shift by 64 or more leaves 0. */
  SHIFT_RIGHT,
  /** Left minus right. */
  SUBTRACT;

  /** Returns whether the operands may trade places. */
  public boolean isCommutative() {
    return switch (this) {
      case ADD, EQUAL, LOGICAL_AND, LOGICAL_OR, MAXIMUM, MINIMUM, MULTIPLY, NOT_EQUAL -> true;
      case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> true;
      default -> false;
    };
  }

  Formula formula(DataType left, DataType right) {
    if (left != right && this != POWER) {
      throw new IllegalArgumentException(
          "%s takes operands of one type, not %s and %s; cast one".formatted(this, left, right));
    }
    Formula.Arithmetic arithmetic =
        this == POWER
            ? Powers.of(left, right)
            : left.isFloating()
                ? Formula.onFloatPairs(onFloats())
                : Formula.onIntegerPairs(onIntegers(left.isUnsigned()));
    return new Formula("BinaryOp", left, resultType(left), cyclesPerVector(left), arithmetic);
  }

  /** Returns {@code bool} for a comparison or a logical op, and else the left operand's type. */
  public DataType resultType(DataType left) {
    return switch (this) {
      case ADD, DIVIDE, MAXIMUM, MINIMUM, MODULO, MULTIPLY, POWER, REMAINDER, SUBTRACT -> left;
      case ATAN2, BITWISE_AND, BITWISE_OR, BITWISE_XOR, SHIFT_LEFT, SHIFT_RIGHT -> left;
      default -> DataType.BOOL;
    };
  }

  private DoubleBinaryOperator onFloats() {
    return switch (this) {
      case ADD -> Double::sum;
      case ATAN2 -> Math::atan2;
      case BITWISE_AND, BITWISE_OR, BITWISE_XOR, SHIFT_LEFT, SHIFT_RIGHT ->
          throw new IllegalArgumentException(this + " takes integers, not floats");
      case DIVIDE -> (a, b) -> a / b;
      case EQUAL -> (a, b) -> a == b ? 1 : 0;
      case GREATER_THAN -> (a, b) -> a > b ? 1 : 0;
      case GREATER_THAN_EQUAL -> (a, b) -> a >= b ? 1 : 0;
      case LESS_THAN -> (a, b) -> a < b ? 1 : 0;
      case LESS_THAN_EQUAL -> (a, b) -> a <= b ? 1 : 0;
      case LOGICAL_AND -> (a, b) -> a != 0 && b != 0 ? 1 : 0;
      case LOGICAL_OR -> (a, b) -> a != 0 || b != 0 ? 1 : 0;
      case MAXIMUM -> Math::max;
      case MINIMUM -> Math::min;
      case MODULO -> (a, b) -> a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
      case MULTIPLY -> (a, b) -> a * b;
      case NOT_EQUAL -> (a, b) -> a != b ? 1 : 0;
      case REMAINDER -> (a, b) -> a % b;
      case SUBTRACT -> (a, b) -> a - b;
      case POWER -> throw new AssertionError("a power depends on two types");
    };
  }

  private LongBinaryOperator onIntegers(boolean unsigned) {
    // Adding this wraps unsigned numbers into the order of signed ones.
    long shift = unsigned ? Long.MIN_VALUE : 0;
    return switch (this) {
      case ADD -> Long::sum;
      case ATAN2 -> throw new IllegalArgumentException(this + " takes floats, not integers");
      case BITWISE_AND -> (a, b) -> a & b;
      case BITWISE_OR -> (a, b) -> a | b;
      case BITWISE_XOR -> (a, b) -> a ^ b;
      case SHIFT_LEFT -> (a, b) -> Long.compareUnsigned(b, Long.SIZE) < 0 ? a << b : 0;
      case SHIFT_RIGHT -> (a, b) -> Long.compareUnsigned(b, Long.SIZE) < 0 ? a >>> b : 0;
      case DIVIDE -> (a, b) -> unsigned ? Long.divideUnsigned(a, divisor(b)) : a / divisor(b);
      case EQUAL -> (a, b) -> a == b ? 1 : 0;
      case GREATER_THAN -> (a, b) -> a + shift > b + shift ? 1 : 0;
      case GREATER_THAN_EQUAL -> (a, b) -> a + shift >= b + shift ? 1 : 0;
      case LESS_THAN -> (a, b) -> a + shift < b + shift ? 1 : 0;
      case LESS_THAN_EQUAL -> (a, b) -> a + shift <= b + shift ? 1 : 0;
      case LOGICAL_AND -> (a, b) -> a != 0 && b != 0 ? 1 : 0;
      case LOGICAL_OR -> (a, b) -> a != 0 || b != 0 ? 1 : 0;
      case MAXIMUM -> (a, b) -> a + shift < b + shift ? b : a;
      case MINIMUM -> (a, b) -> a + shift < b + shift ? a : b;
      case MODULO ->
          (a, b) -> unsigned ? Long.remainderUnsigned(a, divisor(b)) : Math.floorMod(a, divisor(b));
      case MULTIPLY -> (a, b) -> a * b;
      case NOT_EQUAL -> (a, b) -> a != b ? 1 : 0;
      case REMAINDER -> (a, b) -> unsigned ? Long.remainderUnsigned(a, divisor(b)) : a % divisor(b);
      case SUBTRACT -> (a, b) -> a - b;
      case POWER -> throw new AssertionError("a power depends on two types");
    };
  }

  private int cyclesPerVector(DataType type) {
    return switch (this) {
      case DIVIDE, MODULO, REMAINDER -> type.byteSize() == 2 ? 21 : 10;
      case ATAN2, POWER -> UnaryFunction.POLYNOMIAL_CYCLES;
      default -> Formula.SIMPLE_CYCLES;
    };
  }
}
