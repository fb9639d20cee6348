package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.Target;
import io.benday.op.Operands;
import org.osgi.service.component.annotations.Component;

/**
 * A convolution's input gradient, and so ConvTranspose. With a stride of 1 it is a convolution too,
 * by the {@linkplain Bank#reverse reversed} filters.
 */
@Component(service = CpuKernel.class)
public final class ConvInputGradKernel extends BuiltInKernel {
  public ConvInputGradKernel() {
    super(CpuOps.CONV_INPUT_GRAD);
  }

  static Geometry geometry(Operands operands) {
    return Geometry.ofConvolution(
        operands.attributes(), operands.node().output(0).shape(), operands.shape(1));
  }

  @Override
  public boolean accepts(Operands operands) {
    return geometry(operands).isReversible()
        || !Bank.of(operands.attributes(), operands.shape(1)).isDepthwise();
  }

  @Override
  public Routine prepare(Setup setup) {
    Geometry geometry = geometry(setup);
    Bank bank = Bank.of(setup.attributes(), setup.shape(1));
    if (!geometry.isReversible()) {
      return new PatchGradients(setup, geometry, bank);
    }
    Geometry backwards = geometry.reverse(bank.groups() * bank.filters());
    Convolution convolution = Convolution.choose(setup, backwards, bank.reverse(), false, 0);
    return frame ->
        convolution.run(frame, frame.input(0), Target.plain(frame.output(0), geometry.channels()));
  }
}
