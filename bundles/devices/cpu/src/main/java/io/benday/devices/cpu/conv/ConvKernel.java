package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.kernels.Epilogue;
import io.benday.devices.cpu.ops.CpuOps;
import org.osgi.service.component.annotations.Component;

/** The channels-last convolution, with its fused bias, residual and activation. */
@Component(service = CpuKernel.class)
public final class ConvKernel extends BuiltInKernel {
  public ConvKernel() {
    super(CpuOps.CONV);
  }

  @Override
  public Routine prepare(Setup setup) {
    Convolution convolution = Convolution.choose(setup, setup.shape(0), 0);
    Epilogue epilogue = Epilogue.of(setup);
    int filters = dim(setup.shape(1), 0);
    return frame -> convolution.run(frame, frame.input(0), epilogue.target(frame, filters));
  }
}
