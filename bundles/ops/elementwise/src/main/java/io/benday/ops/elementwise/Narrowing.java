package io.benday.ops.elementwise;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import java.util.function.DoubleUnaryOperator;

/** How a cast brings a number within reach of a type of 8 bits or fewer. */
final class Narrowing {
  /** Before this opset, a type without infinities or -0 took infinity as NaN even in saturating. */
  private static final int INFINITY_SATURATES = 24;

  private Narrowing() {}

  /** Returns what to do to each number before it is stored, which rounds it to nearest. */
  static DoubleUnaryOperator to(DataType target, Operands cast) {
    if (target.isInteger()) {
      return Math::rint;
    }
    boolean saturates = cast.attributes().getFlag("saturate", true);
    double lowest = target.lowest();
    double largest = target.largest();
    DoubleUnaryOperator bounded = saturates ? x -> Math.clamp(x, lowest, largest) : x -> x;
    if (target == DataType.FLOAT8E8M0) {
      DoubleUnaryOperator rounding = toPowerOfTwo(cast);
      return x -> {
        double magnitude = bounded.applyAsDouble(Math.abs(x));
        return magnitude >= lowest && magnitude <= largest
            ? rounding.applyAsDouble(magnitude)
            : Double.NaN;
      };
    }
    boolean keepsInfinity =
        cast.opset() < INFINITY_SATURATES
            && (target == DataType.FLOAT8E4M3FNUZ || target == DataType.FLOAT8E5M2FNUZ);
    return keepsInfinity ? x -> Double.isInfinite(x) ? x : bounded.applyAsDouble(x) : bounded;
  }

  private static DoubleUnaryOperator toPowerOfTwo(Operands cast) {
    String mode = cast.attributes().getString("round_mode", "up");
    return switch (mode) {
      case "up" -> x -> Math.scalb(2.0, Math.getExponent(Math.nextDown(x)));
      case "down" -> x -> Math.scalb(1.0, Math.getExponent(x));
      case "nearest" -> x -> x;
      default -> throw cast.invalid("round_mode must be up, down or nearest, but is " + mode);
    };
  }
}
