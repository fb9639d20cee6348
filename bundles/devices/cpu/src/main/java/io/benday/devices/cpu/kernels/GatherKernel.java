package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Gather, straight from the mapped file where the table is a constant, as embeddings are. */
@Component(service = CpuKernel.class)
public final class GatherKernel extends BuiltInKernel {
  /** The data as {@code [outer, length, width]}, whose middle axis the indices select from. */
  record Table(int outer, int length, int width) {
    static Table of(Operands node, Shape data) {
      int axis = data.axis(node.attributes().getInt("axis", 0));
      return new Table(
          (int) data.size(0, axis), dim(data, axis), (int) data.size(axis + 1, data.rank()));
    }

    /** Returns where each selected row starts in its slab. */
    int[] starts(Tensor indices) {
      int[] starts = new int[(int) indices.size()];
      Arrays.setAll(starts, i -> checked(indices.getLong(i)) * width);
      return starts;
    }

    int checked(long index) {
      if (index < -length || index >= length) {
        throw new InvalidInputException(
            "index " + index + " is out of range for an axis of size " + length);
      }
      return (int) (index < 0 ? index + length : index);
    }
  }

  public GatherKernel() {
    super(OpId.onnx("Gather"));
  }

  @Override
  public Routine prepare(Setup setup) {
    Table table = Table.of(setup, setup.shape(0));
    return frame -> {
      int[] starts = table.starts(frame.tensor(1));
      MemorySegment bytes = frame.tensor(0).bytes();
      boolean inArray = bytes.heapBase().orElse(null) instanceof float[];
      Rows rows =
          inArray ? fromArray(frame.input(0), table.width) : fromSegment(bytes, table.width);
      Span y = frame.output(0);
      Chunks.run(
          frame,
          table.outer * starts.length,
          table.width + 2L,
          (from, to, _) -> {
            for (int row = from; row < to; ) {
              int first = row % starts.length;
              int count = Math.min(starts.length - first, to - row);
              int slab = row / starts.length * table.length * table.width;
              rows.copy(
                  slab, starts, first, first + count, y.array(), y.offset() + row * table.width);
              row += count;
            }
          });
    };
  }

  /** Copies some of the selected rows of the slab that starts at an element of the table. */
  private interface Rows {
    void copy(int slab, int[] starts, int from, int to, float[] y, int yAt);
  }

  private static Rows fromSegment(MemorySegment table, int width) {
    return (slab, starts, from, to, y, yAt) -> {
      for (int i = from, at = yAt; i < to; i++, at += width) {
        long offset = (long) (slab + starts[i]) * Float.BYTES;
        MemorySegment.copy(table, ValueLayout.JAVA_FLOAT_UNALIGNED, offset, y, at, width);
      }
    };
  }

  private static Rows fromArray(Span table, int width) {
    float[] x = table.array();
    return (slab, starts, from, to, y, yAt) -> {
      int xAt = table.offset() + slab;
      for (int i = from, at = yAt; i < to; i++, at += width) {
        if (width == 1) {
          y[at] = x[xAt + starts[i]];
        } else {
          System.arraycopy(x, xAt + starts[i], y, at, width);
        }
      }
    };
  }
}
