package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.ir.OpId;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Gather's gradient, as an embedding table needs it. Repeated indices sum in their order. */
@Component(service = CpuKernel.class)
public final class GatherGradKernel extends BuiltInKernel {
  public GatherGradKernel() {
    super(OpId.benday("GatherGrad"));
  }

  @Override
  public Routine prepare(Setup setup) {
    GatherKernel.Table table = GatherKernel.Table.of(setup, setup.outputShape(0));
    int size = (int) setup.outputShape(0).size();
    return frame -> {
      Span dy = frame.input(0);
      float[] dx = frame.output(0).array();
      int dxAt = frame.output(0).offset();
      Chunks.run(frame, size, 1, (from, to, _) -> Arrays.fill(dx, dxAt + from, dxAt + to, 0));
      int[] starts = table.starts(frame.tensor(1));
      int width = table.width();
      Chunks.run(
          frame,
          table.outer(),
          (long) starts.length * width,
          (from, to, _) -> {
            for (int row = from * starts.length; row < to * starts.length; row++) {
              int at =
                  dxAt + row / starts.length * table.length() * width + starts[row % starts.length];
              Simd.MAPS.map(
                  Primitive.ADD, dx, at, dy.array(), dy.offset() + row * width, dx, at, width);
            }
          });
    };
  }
}
