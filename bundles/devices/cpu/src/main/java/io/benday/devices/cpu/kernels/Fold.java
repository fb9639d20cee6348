package io.benday.devices.cpu.kernels;

import io.benday.cpu.Frame;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import java.util.function.Function;

/**
 * Reduces the middle axis of {@code [outer, length, inner]}, and divides by a number. A long axis
 * is only reduced to {@link #parts}, so that threads share it and rounding error stays small.
 */
record Fold(Primitive function, int outer, int length, int inner, float divisor) {
  /** Gives a block of the elements, by their row-major indices. */
  interface Source {
    Span read(int start, int count);
  }

  private static final int PART_FLOATS = 32 * 1024;
  private static final int LEAST_PART_LENGTH = 64;

  private int partLength() {
    return Math.max(LEAST_PART_LENGTH, PART_FLOATS / inner);
  }

  int parts() {
    return Math.ceilDiv(length, partLength());
  }

  int results() {
    return outer * parts() * inner;
  }

  /** Returns the number of elements that a block had best hold a multiple of. */
  int row() {
    return inner == 1 ? length : inner;
  }

  /**
   * Takes a source for each task's scratch.
   *
   * @param block the most elements that may be read at a time
   * @param totalsAt where the task's scratch has room for a block
   */
  void run(Frame frame, Function<float[], Source> sources, int block, int totalsAt, Span y) {
    int strips = Math.ceilDiv(inner, block);
    int parts = parts();
    Chunks.run(
        frame,
        outer * parts * strips,
        (long) Math.min(length, partLength()) * Math.min(inner, block),
        (from, to, scratch) -> {
          Source source = sources.apply(scratch);
          if (inner == 1 && parts == 1 && length <= block) {
            shortRows(source, block, from, to, y);
            return;
          }
          for (int item = from; item < to; item++) {
            int column = item % strips * block;
            int first = item / strips % parts * partLength();
            int start = (item / strips / parts * length + first) * inner + column;
            int rows = Math.min(partLength(), length - first);
            int width = Math.min(block, inner - column);
            Span totals = new Span(scratch, totalsAt);
            columns(
                source, block, start, rows, width, totals, y.plus(item / strips * inner + column));
          }
        });
  }

  private void shortRows(Source source, int block, int from, int to, Span y) {
    int most = block / length;
    for (int row = from; row < to; row += most) {
      int rows = Math.min(most, to - row);
      Span x = source.read(row * length, rows * length);
      for (int i = 0; i < rows; i++) {
        y.array()[y.offset() + row + i] =
            Simd.ROWS.reduce(function, x.array(), x.offset() + i * length, length) / divisor;
      }
    }
  }

  /** Keeps totals for as many rows as a block holds, so that narrow rows fill vectors too. */
  private void columns(
      Source source, int block, int start, int rows, int width, Span totals, Span y) {
    float[] sums = totals.array();
    int at = totals.offset();
    int kept = Math.clamp(block / inner, 1, rows);
    for (int row = 0; row < rows; row += kept) {
      int count = Math.min(kept, rows - row) * width;
      Span x = source.read(start + row * inner, count);
      if (row == 0) {
        System.arraycopy(x.array(), x.offset(), sums, at, count);
      } else {
        Simd.MAPS.map(function, sums, at, x.array(), x.offset(), sums, at, count);
      }
    }
    while (kept > 1) {
      int folded = kept / 2;
      kept -= folded;
      Simd.MAPS.map(function, sums, at, sums, at + kept * width, sums, at, folded * width);
    }
    for (int i = 0; i < width; i++) {
      y.array()[y.offset() + i] = sums[at + i] / divisor;
    }
  }
}
