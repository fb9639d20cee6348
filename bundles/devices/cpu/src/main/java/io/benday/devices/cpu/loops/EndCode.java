package io.benday.devices.cpu.loops;

import io.benday.devices.cpu.loops.VectorCode.Local;
import java.util.function.UnaryOperator;

/** Writes the code that reads a {@link TileEnd}'s fields into local variables. */
record EndCode(VectorCode code, Local end) {
  Local number(String field) {
    return code.newInt(code.field(end, TileEnd.class, field, int.class));
  }

  Local array(String field) {
    return code.newReference(code.field(end, TileEnd.class, field, float[].class));
  }

  /** Loads the bounds, and returns what writes the clamping of a variable. */
  UnaryOperator<Local> clamp() {
    Local low = bound("low");
    Local high = bound("high");
    return sum -> {
      // Cheaper than max and min, which take pains over the sign of zero.
      sum.set(code.whereLess(sum, low, low, sum));
      sum.set(code.whereLess(high, sum, high, sum));
      return sum;
    };
  }

  private Local bound(String field) {
    return code.newReference(code.broadcast(code.field(end, TileEnd.class, field, float.class)));
  }
}
