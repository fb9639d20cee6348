package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.ops.CpuOps;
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
    return frame -> {
      Span dy = frame.input(0);
      Span x = frame.input(1);
      Span dx = frame.output(0);
      Chunks.run(
          frame,
          geometry.images(),
          imageSize,
          (from, to, _) -> {
            Simd.COPIES.clear(
                dx.array(), dx.offset() + from * imageSize, 0, 1, (to - from) * imageSize);
            sweep.rows(
                from * sweep.rowsPerImage(),
                to * sweep.rowsPerImage(),
                (taps, corner, first, pixels) -> {
                  for (int i = 0; i < pixels; i++) {
                    int at = corner + i * sweep.step();
                    int dyAt = dy.offset() + (first + i) * channels;
                    Simd.WINDOWS.unpool(
                        x.array(),
                        x.offset() + at,
                        taps,
                        dy.array(),
                        dyAt,
                        dx.array(),
                        dx.offset() + at,
                        channels);
                  }
                });
          });
    };
  }
}
