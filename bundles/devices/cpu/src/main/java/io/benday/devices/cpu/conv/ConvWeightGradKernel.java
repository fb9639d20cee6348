package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.RightOperand;
import io.benday.devices.cpu.product.Target;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** A convolution's weight gradient: the transposed result gradient times the {@link Patches}. */
@Component(service = CpuKernel.class)
public final class ConvWeightGradKernel extends BuiltInKernel {
  public ConvWeightGradKernel() {
    super(CpuOps.CONV_WEIGHT_GRAD);
  }

  @Override
  public boolean accepts(Operands operands) {
    return !DepthwiseGradKernel.isDepthwise(operands);
  }

  @Override
  public Routine prepare(Setup setup) {
    Shape w = setup.outputShape(0);
    Geometry geometry = Geometry.ofGradient(setup.attributes(), setup.shape(1), w);
    int groups = (int) setup.attributes().getInt("group", 1);
    int filters = dim(w, 0);
    int groupFilters = filters / groups;
    Patches patches = new Patches(geometry, groups);
    int pixels = geometry.images() * geometry.outputPixels();
    ParallelProduct product =
        new ParallelProduct(setup, groups, groupFilters, pixels, patches.width(), false, false);
    return frame -> {
      Span dy = frame.input(0);
      Span images = frame.input(1);
      Target dw = Target.plain(frame.output(0), patches.width());
      product.run(
          frame,
          group ->
              new ParallelProduct.Item(
                  new Matrix(dy.plus(group * groupFilters), 1, filters),
                  RightOperand.packedOnUse(patches.of(images, group)),
                  dw.from(group * groupFilters, 0)));
    };
  }
}
