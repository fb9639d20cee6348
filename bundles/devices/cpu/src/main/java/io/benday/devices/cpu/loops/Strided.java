package io.benday.devices.cpu.loops;

import io.benday.cpu.Frame;
import io.benday.cpu.Span;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;

/** An {@link ElementMap} made ready for copying any range of a view's elements out of floats. */
public final class Strided {
  /**
   * The side of the squares that a large transposition is done in, two of which fit the L1 cache.
   */
  private static final int TILE = 64;

  /** How many short rows are copied at a time, so that they stay in the L1 cache. */
  private static final int MAX_ROWS = 256;

  private final int size;
  private final int[] dims;
  private final int[] strides;

  /** The map's offset is ignored: it belongs to the {@link Span} that is read. */
  public Strided(ElementMap map) {
    ElementMap merged = map.coalesce();
    int rank = merged.shape().rank();
    int padding = Math.max(0, 2 - rank);
    this.size = Math.toIntExact(map.shape().size());
    this.dims = new int[padding + rank];
    this.strides = new int[padding + rank];
    Arrays.fill(dims, 1);
    for (int axis = 0; axis < rank; axis++) {
      dims[padding + axis] = (int) merged.shape().dim(axis);
      strides[padding + axis] = (int) merged.stride(axis);
    }
  }

  /** Returns the map for a tensor's leading axes alone, which finds each matrix of a batch. */
  public static Strided ofBatch(ElementMap matrices) {
    return new Strided(matrices.slice(-1, 0, 1, 1).slice(-2, 0, 1, 1));
  }

  /** Returns a layout as seen through NumPy's broadcasting to a larger shape. */
  public static ElementMap broadcast(ElementMap layout, Shape target) {
    long[] strides = new long[target.rank()];
    for (int back = 1; back <= Math.min(target.rank(), layout.shape().rank()); back++) {
      strides[strides.length - back] = layout.shape().dim(-back) == 1 ? 0 : layout.stride(-back);
    }
    return ElementMap.of(target, layout.offset(), strides);
  }

  /** Returns where the view's element of that row-major index lies. */
  public int offsetOf(int index) {
    int offset = 0;
    int rest = index;
    for (int axis = dims.length - 1; axis >= 0 && rest > 0; axis--) {
      offset += rest % dims[axis] * strides[axis];
      rest /= dims[axis];
    }
    return offset;
  }

  /** Returns after how many elements the view starts over, or 0 if it does not. */
  public int period() {
    int last = dims.length - 1;
    if (last != 1 || strides[0] != 0) {
      return 0;
    }
    return strides[last] == 0 ? 1 : dims[last];
  }

  /** Returns whether {@code count} elements, from row-major index {@code from} on, are one run. */
  public boolean isRun(int from, int count) {
    int last = dims.length - 1;
    return strides[last] == 1 && from % dims[last] + count <= dims[last];
  }

  /** Copies all of the view's elements into row-major order. */
  public void copy(Frame frame, Span source, Span target) {
    int width = dims[dims.length - 1];
    if (!isTransposed() || width <= TILE) {
      int unit = isTransposed() ? TILE * width : 1;
      Chunks.run(
          frame,
          Math.ceilDiv(size, unit),
          unit,
          (from, to, _) -> {
            int count = (int) Math.min(size, (long) to * unit) - from * unit;
            gather(source, from * unit, count, target.array(), target.offset() + from * unit);
          });
      return;
    }
    int height = dims[dims.length - 2];
    int down = Math.ceilDiv(height, TILE);
    int across = Math.ceilDiv(width, TILE);
    Chunks.run(
        frame,
        size / width / height * down * across,
        (long) TILE * Math.min(TILE, height),
        (from, to, _) -> {
          for (int tile = from; tile < to; tile++) {
            int row = tile / across % down * TILE;
            int column = tile % across * TILE;
            int first = (tile / across / down * height + row) * width + column;
            Simd.COPIES.transpose(
                source.array(),
                source.offset() + offsetOf(first),
                strides[dims.length - 1],
                target.array(),
                target.offset() + first,
                width,
                Math.min(TILE, width - column),
                Math.min(TILE, height - row));
          }
        });
  }

  private boolean isTransposed() {
    return strides[dims.length - 2] == 1 && strides[dims.length - 1] > 1;
  }

  /** Copies {@code count} of the view's elements, from row-major index {@code from} on. */
  public void gather(Span source, int from, int count, float[] target, int at) {
    int width = dims[dims.length - 1];
    int height = dims[dims.length - 2];
    for (int done = 0; done < count; ) {
      // Only the start of each plane, and a part of a row, cost divisions.
      int index = from + done;
      int columns = Math.min(width - index % width, count - done);
      int rows =
          columns < width ? 1 : Math.min(height - index / width % height, (count - done) / width);
      rows = Math.min(rows, MAX_ROWS);
      copyPlane(
          source.array(), source.offset() + offsetOf(index), rows, columns, target, at + done);
      done += rows * columns;
    }
  }

  private void copyPlane(float[] source, int from, int rows, int columns, float[] target, int at) {
    int step = strides[dims.length - 1];
    int rowStep = strides[dims.length - 2];
    if (step == 1) {
      Simd.COPIES.runs(source, from, rowStep, target, at, columns, rows, columns);
    } else if (step == 0) {
      for (int row = 0; row < rows; row++) {
        Arrays.fill(
            target, at + row * columns, at + (row + 1) * columns, source[from + row * rowStep]);
      }
    } else if (isTransposed()) {
      Simd.COPIES.transpose(source, from, step, target, at, columns, columns, rows);
    } else {
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
          target[at + row * columns + column] = source[from + row * rowStep + column * step];
        }
      }
    }
  }
}
