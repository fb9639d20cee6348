package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.ops.CpuOps;
import org.osgi.service.component.annotations.Component;

/** Max and average pooling, a pixel's channels at a time. */
@Component(service = CpuKernel.class)
public final class PoolKernel extends BuiltInKernel {
  public PoolKernel() {
    super(CpuOps.MAX_POOL, CpuOps.AVERAGE_POOL);
  }

  @Override
  public Routine prepare(Setup setup) {
    Geometry geometry = Geometry.ofPool(setup.attributes(), setup.shape(0));
    Sweep sweep = new Sweep(geometry);
    int channels = geometry.channels();
    boolean largest = setup.node().is(CpuOps.MAX_POOL);
    boolean countPadding = setup.attributes().getFlag("count_include_pad", false);
    return frame -> {
      Span x = frame.input(0);
      Span y = frame.output(0);
      sweep.all(
          frame,
          (taps, corner, first, pixels) -> {
            for (int i = 0; i < pixels; i++) {
              int divisor =
                  largest ? 1 : countPadding ? paddedTaps(geometry, first + i) : taps.count();
              int xAt = x.offset() + corner + i * sweep.step();
              int yAt = y.offset() + (first + i) * channels;
              Simd.WINDOWS.pool(
                  largest, x.array(), xAt, taps, (float) divisor, y.array(), yAt, channels);
            }
          });
    };
  }

  private static int paddedTaps(Geometry geometry, int pixel) {
    int row = pixel / geometry.x().output();
    return geometry.x().paddedTaps(pixel % geometry.x().output())
        * geometry.y().paddedTaps(row % geometry.y().output())
        * geometry.z().paddedTaps(row / geometry.y().output() % geometry.z().output());
  }
}
