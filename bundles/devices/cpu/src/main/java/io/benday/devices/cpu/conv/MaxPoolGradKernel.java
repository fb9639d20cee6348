package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Taps;
import io.benday.devices.cpu.ops.CpuOps;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/**
 * Sends each pooled gradient to its window's first maximum. Windows overlap, so a task takes whole
 * images.
 */
@Component(service = CpuKernel.class)
public final class MaxPoolGradKernel extends BuiltInKernel {
  public MaxPoolGradKernel() {
    super(CpuOps.MAX_POOL_GRAD);
  }

  @Override
  public Routine prepare(Setup setup) {
    Geometry geometry = Geometry.ofPool(setup.attributes(), setup.shape(1));
    Sweep sweep = new Sweep(geometry);
    int channels = geometry.channels();
    int imageSize = geometry.imageSize();
    setup.reserveTaskScratch(2L * channels);
    return frame -> {
      Span dy = frame.input(0);
      Span x = frame.input(1);
      Span dx = frame.output(0);
      Chunks.run(
          frame,
          geometry.images(),
          imageSize,
          (from, to, scratch) -> {
            Arrays.fill(
                dx.array(), dx.offset() + from * imageSize, dx.offset() + to * imageSize, 0);
            sweep.rows(
                from * sweep.rowsPerImage(),
                to * sweep.rowsPerImage(),
                (taps, corner, first, pixels) -> {
                  for (int i = 0; i < pixels; i++) {
                    System.arraycopy(
                        dy.array(), dy.offset() + (first + i) * channels, scratch, 0, channels);
                    route(x, dx, corner + i * sweep.step(), taps, channels, scratch);
                  }
                });
          });
    };
  }

  /** The scratch holds the pixel's gradient, and takes its maxima after that. */
  private static void route(Span x, Span dx, int corner, Taps taps, int channels, float[] scratch) {
    PoolKernel.combineTaps(
        Primitive.MAX, x.array(), x.offset() + corner, taps, scratch, channels, channels);
    for (int tap = 0; tap < taps.count(); tap++) {
      int at = corner + taps.offset(tap);
      Simd.MAPS.claimMaxima(
          x.array(), x.offset() + at, scratch, 0, channels, dx.array(), dx.offset() + at, channels);
    }
  }
}
