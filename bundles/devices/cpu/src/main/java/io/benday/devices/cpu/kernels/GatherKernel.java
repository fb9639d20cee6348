package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.osgi.service.component.annotations.Component;

/** Gather, straight from the mapped file where the table is a constant, as embeddings are. */
@Component(service = CpuKernel.class)
public final class GatherKernel extends BuiltInKernel {
  public GatherKernel() {
    super(OpId.onnx("Gather"));
  }

  @Override
  public Routine prepare(Setup setup) {
    Shape table = setup.shape(0);
    int axis = table.axis(setup.attributes().getInt("axis", 0));
    long outer = table.size(0, axis);
    long length = table.dim(axis);
    int width = (int) table.size(axis + 1, table.rank());
    return frame -> {
      MemorySegment source = frame.tensor(0).bytes();
      Tensor indices = frame.tensor(1);
      Span y = frame.output(0);
      int at = y.offset();
      for (long slab = 0; slab < outer; slab++) {
        for (long i = 0; i < indices.size(); i++, at += width) {
          long row = slab * length + checked(indices.getLong(i), length);
          MemorySegment.copy(
              source,
              ValueLayout.JAVA_FLOAT_UNALIGNED,
              row * width * Float.BYTES,
              y.array(),
              at,
              width);
        }
      }
    };
  }

  private static long checked(long index, long length) {
    if (index < -length || index >= length) {
      throw new InvalidInputException(
          "index " + index + " is out of range for an axis of size " + length);
    }
    return index < 0 ? index + length : index;
  }
}
