package io.benday.ops.vision;

import io.benday.op.Operands;
import java.util.Locale;

/** The elements along one axis that a coordinate reads, with their weights: its taps. */
final class AxisFilter {
  /** The tap lies in zero padding. */
  static final int OUTSIDE = -1;

  private static final double CUBIC_COEFFICIENT = -0.75;

  /** Beyond any image, and small enough that its neighbours are doubles too. */
  private static final double FAR = 1e15;

  enum Mode {
    NEAREST(1),
    LINEAR(2),
    CUBIC(4);

    final int taps;

    Mode(int taps) {
      this.taps = taps;
    }

    /** Opset 16 says bilinear and bicubic for what later ones call linear and cubic. */
    static Mode of(Operands operands) {
      return switch (Checks.choice(
          operands, "mode", "linear", "nearest", "cubic", "bilinear", "bicubic")) {
        case "nearest" -> NEAREST;
        case "cubic", "bicubic" -> CUBIC;
        default -> LINEAR;
      };
    }
  }

  enum Padding {
    ZEROS,
    BORDER,
    REFLECTION;

    static Padding of(Operands operands) {
      String name = Checks.choice(operands, "padding_mode", "zeros", "border", "reflection");
      return valueOf(name.toUpperCase(Locale.ROOT));
    }
  }

  private final Mode mode;
  private final Padding padding;
  private final boolean alignsCorners;
  final int size;
  final int[] positions;
  final double[] weights;

  /** How fast each weight changes with the coordinate. */
  final double[] slopes;

  AxisFilter(Operands operands, long size) {
    this.mode = Mode.of(operands);
    this.padding = Padding.of(operands);
    this.alignsCorners = operands.attributes().getFlag("align_corners", false);
    this.size = Math.toIntExact(size);
    this.positions = new int[mode.taps];
    this.weights = new double[mode.taps];
    this.slopes = new double[mode.taps];
  }

  /** Returns how many pixels lie between the normalised coordinates 0 and 1. */
  double pixelsPerUnit() {
    return (alignsCorners ? size - 1 : size) / 2.0;
  }

  double toPixels(double normalised, Precision precision) {
    double fromEdge = precision.round(precision.round(normalised + 1) * pixelsPerUnit());
    return alignsCorners ? fromEdge : precision.round(fromEdge - 0.5);
  }

  /** Sets the taps for a coordinate in pixels. */
  void moveTo(double coordinate) {
    double at = Math.clamp(coordinate, -FAR, FAR);
    if (mode == Mode.NEAREST) {
      positions[0] = padded((long) Math.rint(at));
      weights[0] = 1;
      return;
    }
    int before = mode.taps / 2;
    long first = (long) Math.floor(at) - before + 1;
    for (int tap = 0; tap < mode.taps; tap++) {
      double distance = Math.abs(at - (first + tap));
      positions[tap] = padded(first + tap);
      weights[tap] = mode == Mode.LINEAR ? 1 - distance : cubic(distance);
      slopes[tap] = (tap < before ? 1 : -1) * (mode == Mode.LINEAR ? -1 : cubicSlope(distance));
    }
  }

  private int padded(long position) {
    if (size == 0) {
      return OUTSIDE;
    }
    if (position >= 0 && position < size) {
      return (int) position;
    }
    return switch (padding) {
      case ZEROS -> OUTSIDE;
      case BORDER -> position < 0 ? 0 : size - 1;
      case REFLECTION -> reflected(position);
    };
  }

  /** The mirrors stand at -1 and 1: on the outer pixels' centres, or on their outer edges. */
  private int reflected(long position) {
    long period = Math.max(1, alignsCorners ? 2L * size - 2 : 2L * size);
    long phase = Math.floorMod(position, period);
    return (int) (phase < size ? phase : period - phase - (alignsCorners ? 0 : 1));
  }

  private static double cubic(double d) {
    double a = CUBIC_COEFFICIENT;
    return d <= 1 ? 1 + d * d * ((a + 2) * d - a - 3) : a * (d - 1) * (d - 2) * (d - 2);
  }

  private static double cubicSlope(double d) {
    double a = CUBIC_COEFFICIENT;
    return d <= 1 ? d * (3 * (a + 2) * d - 2 * (a + 3)) : a * (d - 2) * (3 * d - 4);
  }
}
