package io.benday.ops.graphcore;

import io.benday.op.Operands;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Reads the attributes that list axes. */
final class Axes {
  private Axes() {}

  /** Returns axes of input 0, counted from the front. None may be named twice. */
  static long[] distinct(Operands operands, long[] stated) {
    long[] axes = Arrays.stream(stated).map(operands.shape(0)::axis).toArray();
    if (Arrays.stream(axes).distinct().count() != axes.length) {
      throw operands.invalid("the axes %s name one twice".formatted(Arrays.toString(stated)));
    }
    return axes;
  }

  static long[] first(int count) {
    return LongStream.range(0, count).toArray();
  }
}
