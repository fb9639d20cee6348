package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.osgi.service.component.annotations.Component;

/** Gather, straight from the mapped file where the table is a constant, as embeddings are. */
@Component(service = CpuKernel.class)
public final class GatherKernel extends BuiltInKernel {
  /** The data as {@code [outer, length, width]}, whose middle axis the indices select from. */
  record Table(int outer, int length, int width) {
    /** Takes where a row starts in the table, and in what is gathered. */
    interface RowAction {
      void apply(int inTable, int gathered);
    }

    static Table of(Operands node, Shape data) {
      int axis = data.axis(node.attributes().getInt("axis", 0));
      return new Table(
          (int) data.size(0, axis), dim(data, axis), (int) data.size(axis + 1, data.rank()));
    }

    void eachRow(Tensor indices, RowAction action) {
      int gathered = 0;
      for (int slab = 0; slab < outer; slab++) {
        for (long i = 0; i < indices.size(); i++, gathered += width) {
          action.apply((slab * length + checked(indices.getLong(i))) * width, gathered);
        }
      }
    }

    private int checked(long index) {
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
      MemorySegment source = frame.tensor(0).bytes();
      Span y = frame.output(0);
      table.eachRow(
          frame.tensor(1),
          (inTable, gathered) ->
              MemorySegment.copy(
                  source,
                  ValueLayout.JAVA_FLOAT_UNALIGNED,
                  (long) inTable * Float.BYTES,
                  y.array(),
                  y.offset() + gathered,
                  table.width));
    };
  }
}
