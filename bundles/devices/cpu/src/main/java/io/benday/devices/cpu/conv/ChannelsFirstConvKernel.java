package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.kernels.Epilogue;
import io.benday.devices.cpu.loops.Strided;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** ONNX's own Conv, for when layouts are off: it transposes on the way in and on the way out. */
@Component(service = CpuKernel.class)
public final class ChannelsFirstConvKernel extends BuiltInKernel {
  public ChannelsFirstConvKernel() {
    super(OpId.onnx("Conv"));
  }

  @Override
  public boolean accepts(Operands operands) {
    return operands.shape(0).rank() <= CpuOps.MAX_IMAGE_RANK;
  }

  @Override
  public Routine prepare(Setup setup) {
    long[] toLast = CpuOps.toChannelsLast(setup.shape(0).rank());
    ElementMap images = setup.layout(0).permute(toLast);
    Shape resultShape = ElementMap.dense(setup.outputShape(0)).permute(toLast).shape();
    ElementMap result =
        ElementMap.dense(resultShape).permute(CpuOps.toChannelsFirst(toLast.length));
    Strided in = new Strided(images);
    Strided out = new Strided(result);
    int resultAt = (int) images.shape().size();
    Convolution convolution =
        Convolution.choose(setup, images.shape(), Math.toIntExact(resultAt + resultShape.size()));
    Epilogue epilogue = Epilogue.of(setup);
    return frame -> {
      Span scratch = frame.scratch();
      in.copy(frame, frame.input(0), scratch);
      convolution.run(
          frame, scratch, epilogue.target(frame, scratch.plus(resultAt), dim(resultShape, -1)));
      out.copy(frame, scratch.plus(resultAt), frame.output(0));
    };
  }
}
