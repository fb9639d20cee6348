package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.Product;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.Target;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/**
 * A convolution's input gradient. The result's gradient times the weights gives the gradient of
 * each {@linkplain Patches patch}, which is added back to the pixels that the patch was read from.
 * Patches overlap, so each task takes whole images.
 */
@Component(service = CpuKernel.class)
public final class ConvInputGradKernel extends BuiltInKernel {
  /** Enough patches at a time to repay a pass over the weights. */
  private static final int PATCHES_AT_ONCE = 64;

  public ConvInputGradKernel() {
    super(CpuOps.CONV_INPUT_GRAD);
  }

  @Override
  public boolean accepts(Operands operands) {
    return !DepthwiseGradKernel.isDepthwise(operands);
  }

  @Override
  public Routine prepare(Setup setup) {
    Shape w = setup.shape(1);
    Geometry geometry = Geometry.ofGradient(setup.attributes(), setup.outputShape(0), w);
    int groups = (int) setup.attributes().getInt("group", 1);
    Transposed backward =
        new Transposed(geometry, new Patches(geometry, groups), groups, dim(w, 0) / groups);
    setup.reserveScratch((long) groups * backward.packedSize());
    setup.reserveTaskScratch(
        Product.SCRATCH + Panels.size(PATCHES_AT_ONCE, backward.patches.width()));
    return backward;
  }

  private record Transposed(Geometry geometry, Patches patches, int groups, int groupFilters)
      implements Routine {
    int packedSize() {
      return Math.toIntExact(Panels.size(groupFilters, patches.width()));
    }

    @Override
    public void run(Frame frame) {
      Span dy = frame.input(0);
      Span dx = frame.output(0);
      Span packed = frame.scratch();
      pack(frame, frame.input(1), packed);
      int imagesPerTask = Math.ceilDiv(PATCHES_AT_ONCE, geometry.outputPixels());
      frame.parallel(
          Math.ceilDiv(geometry.images(), imagesPerTask),
          (task, scratch) -> {
            int from = task * imagesPerTask;
            int to = Math.min(geometry.images(), from + imagesPerTask);
            Arrays.fill(
                dx.array(),
                dx.offset() + from * geometry.imageSize(),
                dx.offset() + to * geometry.imageSize(),
                0);
            for (int group = 0; group < groups; group++) {
              addPatches(
                  dy,
                  packed,
                  dx,
                  group,
                  from * geometry.outputPixels(),
                  to * geometry.outputPixels(),
                  scratch);
            }
          });
    }

    private void pack(Frame frame, Span weights, Span packed) {
      int width = patches.width();
      int panels = Math.ceilDiv(width, Panels.WIDTH);
      for (int group = 0; group < groups; group++) {
        Matrix filters = Matrix.rowMajor(weights.plus(group * groupFilters * width), width);
        Span start = packed.plus(group * packedSize());
        Chunks.run(
            frame,
            panels,
            (long) groupFilters * Panels.WIDTH / 4,
            (from, to, _) -> {
              int column = from * Panels.WIDTH;
              int columns = Math.min(width, to * Panels.WIDTH) - column;
              new Panels(start.plus(column * groupFilters), groupFilters)
                  .pack(filters, new Rectangle(0, groupFilters, column, columns));
            });
      }
    }

    private void addPatches(
        Span dy, Span packed, Span dx, int group, int from, int to, float[] scratch) {
      int width = patches.width();
      int filters = groups * groupFilters;
      Product product = new Product(groupFilters);
      Panels weights = new Panels(packed.plus(group * packedSize()), groupFilters);
      Target gradients = Target.plain(new Span(scratch, Product.SCRATCH), width);
      for (int pixel = from; pixel < to; pixel += PATCHES_AT_ONCE) {
        int count = Math.min(PATCHES_AT_ONCE, to - pixel);
        Matrix rows = Matrix.rowMajor(dy.plus(pixel * filters + group * groupFilters), filters);
        product.multiply(rows, weights, gradients, Rectangle.whole(count, width), scratch);
        for (int i = 0; i < count; i++) {
          patches.addBack(dx, group, pixel + i, scratch, Product.SCRATCH + i * width);
        }
      }
    }
  }
}
