package io.benday.ops.shape;

import io.benday.op.Operands;
import java.util.Arrays;
import java.util.Locale;

/** What Pad fills the margins with. */
enum PadMode {
  CONSTANT,
  REFLECT,
  EDGE,
  WRAP;

  static PadMode of(Operands operands) {
    String name = operands.attributes().getString("mode", "constant");
    return Arrays.stream(values())
        .filter(mode -> mode.name().toLowerCase(Locale.ROOT).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                operands.invalid(
                    "mode must be constant, reflect, edge or wrap, but is '" + name + "'"));
  }

  /** Returns the position in {@code [0, size)} that any position copies, or -1 for the constant. */
  long source(long position, long size) {
    return switch (this) {
      case CONSTANT -> position >= 0 && position < size ? position : -1;
      case EDGE -> Math.clamp(position, 0, size - 1);
      case WRAP -> Math.floorMod(position, size);
      case REFLECT ->
          size == 1 ? 0 : size - 1 - Math.abs(Math.floorMod(position, 2 * (size - 1)) - (size - 1));
    };
  }
}
