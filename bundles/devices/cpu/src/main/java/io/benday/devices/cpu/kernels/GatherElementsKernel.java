package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.GatherKernel.Table;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import org.osgi.service.component.annotations.Component;

/** GatherElements, as attention by relative positions uses it. */
@Component(service = CpuKernel.class)
public final class GatherElementsKernel extends BuiltInKernel {
  public GatherElementsKernel() {
    super(OpId.onnx("GatherElements"));
  }

  /** Indices that cover only a corner of the other axes are left to the plain kernel. */
  @Override
  public boolean accepts(Operands operands) {
    Shape data = operands.shape(0);
    int axis = data.axis(operands.attributes().getInt("axis", 0));
    return operands.shape(1).withDim(axis, data.dim(axis)).equals(data);
  }

  @Override
  public Routine prepare(Setup setup) {
    Table table = Table.of(setup, setup.shape(0));
    int width = table.width();
    int picks = Table.of(setup, setup.shape(1)).length();
    return frame -> {
      Span x = frame.input(0);
      Tensor indices = frame.tensor(1);
      Span y = frame.output(0);
      Chunks.run(
          frame,
          table.outer() * picks,
          4L * width,
          (from, to, _) -> {
            for (int row = from; row < to; row++) {
              int slab = x.offset() + row / picks * table.length() * width;
              for (int column = 0, at = row * width; column < width; column++, at++) {
                int picked = table.checked(indices.getLong(at));
                y.array()[y.offset() + at] = x.array()[slab + picked * width + column];
              }
            }
          });
    };
  }
}
