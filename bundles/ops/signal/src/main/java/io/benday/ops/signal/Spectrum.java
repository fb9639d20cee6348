package io.benday.ops.signal;

import io.benday.op.Operands;
import io.benday.tensor.Shape;

/**
 * What a DFT node computes.
 *
 * @param length that of the whole transform, to which the input is cut or padded; may be unknown
 * @param onesided whether the signal is real, and its spectrum stops where it starts to mirror
 */
record Spectrum(int axis, long length, boolean inverse, boolean onesided) {
  private static final int LENGTH = 1;
  private static final int AXIS = 2;
  private static final int AXIS_INPUT_SINCE = 20;

  static Spectrum of(Operands operands) {
    Shape x = operands.shape(0);
    boolean inverse = operands.attributes().getFlag("inverse", false);
    boolean onesided = operands.attributes().getFlag("onesided", false);
    long parts = x.rank() < 2 ? 0 : x.dimOrUnknown(-1);
    if (!Shape.mayEqual(parts, 1) && parts != 2) {
      throw operands.invalid(
          "shape " + x + " needs a signal axis, and a last axis of 1 (real) or 2 (complex)");
    }
    if (onesided && !Shape.mayEqual(parts, inverse ? 2 : 1)) {
      throw operands.invalid(
          "onesided=1 needs a %s input, but its shape is %s"
              .formatted(inverse ? "complex" : "real", x));
    }
    int axis = x.axis(statedAxis(operands));
    if (axis == x.rank() - 1) {
      throw operands.invalid("the last axis holds the parts of a number, and is no signal axis");
    }
    long length = x.dimOrUnknown(axis);
    if (operands.has(LENGTH)) {
      length = Scalars.size(operands, LENGTH, "dft_length", 1);
    } else if (length != Shape.UNKNOWN) {
      length = inverse && onesided ? 2 * (length - 1) : length;
      if (length < 1) {
        throw operands.invalid("axis " + axis + " of shape " + x + " is too short to transform");
      }
    }
    return new Spectrum(axis, length, inverse, onesided);
  }

  private static long statedAxis(Operands operands) {
    if (operands.opset() < AXIS_INPUT_SINCE) {
      return operands.attributes().getInt("axis", 1);
    }
    if (!operands.has(AXIS)) {
      return -2;
    }
    operands.integer(AXIS);
    return Scalars.known(operands, AXIS, "axis").getLong(0);
  }

  /** Returns how many frequencies of a real signal are no mirror images of others. */
  static long uniqueBins(long length) {
    return length == Shape.UNKNOWN ? Shape.UNKNOWN : length / 2 + 1;
  }

  boolean givesReal() {
    return inverse && onesided;
  }

  /** Returns how many frequencies of the whole spectrum one of a one-sided spectrum stands for. */
  int copiesOf(long bin) {
    return bin == 0 || 2 * bin == length ? 1 : 2;
  }

  Shape output(Shape input) {
    return input
        .withDim(axis, onesided && !inverse ? uniqueBins(length) : length)
        .withDim(-1, givesReal() ? 1 : 2);
  }
}
