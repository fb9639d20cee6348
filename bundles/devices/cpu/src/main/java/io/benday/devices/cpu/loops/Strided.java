package io.benday.devices.cpu.loops;

import io.benday.cpu.Frame;
import io.benday.cpu.Span;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;

/** An {@link ElementMap} made ready for copying any range of a view's elements out of floats. */
public final class Strided {
  /** Below this, a plain loop beats the call to {@code arraycopy}. */
  private static final int SHORT_RUN = 8;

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

  /** Copies all of the view's elements into row-major order. */
  public void copy(Frame frame, Span source, Span target) {
    Chunks.run(
        frame,
        size,
        1,
        (from, to, _) -> gather(source, from, to - from, target.array(), target.offset() + from));
  }

  /** Copies {@code count} of the view's elements, from row-major index {@code from} on. */
  public void gather(Span source, int from, int count, float[] target, int at) {
    int width = dims[dims.length - 1];
    int step = strides[dims.length - 1];
    int height = dims[dims.length - 2];
    int rowStep = strides[dims.length - 2];
    int done = 0;
    while (done < count) {
      // Only the start of each plane costs divisions.
      int column = (from + done) % width;
      int start = source.offset() + offsetOf(from + done - column);
      int row = (from + done) / width % height;
      int rows =
          column == 0 ? Math.min(Math.min(height - row, (count - done) / width), MAX_ROWS) : 0;
      if (rows > width && step != 0 && !(step == 1 && width >= SHORT_RUN)) {
        copyColumns(source.array(), start, rows, target, at + done);
        done += rows * width;
        continue;
      }
      for (int end = column == 0 ? height : row + 1; row < end && done < count; row++) {
        int run = Math.min(width - column, count - done);
        copyRun(source.array(), start + column * step, step, target, at + done, run);
        done += run;
        start += rowStep;
      }
    }
  }

  /** Where rows are short, going down the columns makes the inner loop the long one. */
  private void copyColumns(float[] source, int from, int rows, float[] target, int at) {
    int width = dims[dims.length - 1];
    int rowStep = strides[dims.length - 2];
    for (int column = 0; column < width; column++) {
      int start = from + column * strides[dims.length - 1];
      for (int row = 0; row < rows; row++) {
        target[at + column + row * width] = source[start + row * rowStep];
      }
    }
  }

  private static void copyRun(
      float[] source, int from, int step, float[] target, int at, int count) {
    if (step == 1 && count >= SHORT_RUN) {
      System.arraycopy(source, from, target, at, count);
    } else if (step == 0) {
      Arrays.fill(target, at, at + count, source[from]);
    } else {
      for (int i = 0; i < count; i++) {
        target[at + i] = source[from + i * step];
      }
    }
  }
}
