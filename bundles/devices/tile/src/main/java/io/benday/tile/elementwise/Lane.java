package io.benday.tile.elementwise;

import io.benday.tensor.Tensor;
import java.util.Arrays;

/**
 * An operand as a vertex reads it: each element {@code repeat} times, and from the start again
 * until there are {@code size}.
 */
record Lane(Tensor data, int repeat, int size) {
  double[] doubles() {
    double[] few = data.toDoubleArray();
    if (few.length == size) {
      return few;
    }
    double[] all = new double[size];
    Arrays.setAll(all, index -> few[index / repeat % few.length]);
    return all;
  }

  long[] longs() {
    long[] few = data.toLongArray();
    if (few.length == size) {
      return few;
    }
    long[] all = new long[size];
    Arrays.setAll(all, index -> few[index / repeat % few.length]);
    return all;
  }
}
