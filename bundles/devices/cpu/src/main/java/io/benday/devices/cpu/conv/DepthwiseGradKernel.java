package io.benday.devices.cpu.conv;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.kernels.BuiltInKernel;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Strided;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/**
 * Both gradients of a convolution with one filter for each channel, for which matrix products would
 * be one element wide. They walk the same taps as the forward pass, a pixel's channels at a time.
 */
@Component(service = CpuKernel.class)
public final class DepthwiseGradKernel extends BuiltInKernel {
  /** The weight gradient is summed in this many parts, whatever the number of threads. */
  private static final int PARTS = 16;

  public DepthwiseGradKernel() {
    super(CpuOps.CONV_INPUT_GRAD, CpuOps.CONV_WEIGHT_GRAD);
  }

  private static Shape weights(Operands gradient) {
    return gradient.node().is(CpuOps.CONV_INPUT_GRAD)
        ? gradient.shape(1)
        : gradient.node().output(0).shape();
  }

  @Override
  public boolean accepts(Operands operands) {
    return Bank.of(operands.attributes(), weights(operands)).isDepthwise()
        && !(operands.node().is(CpuOps.CONV_INPUT_GRAD)
            && ConvInputGradKernel.geometry(operands).isReversible());
  }

  @Override
  public Routine prepare(Setup setup) {
    boolean forInput = setup.node().is(CpuOps.CONV_INPUT_GRAD);
    Geometry geometry =
        Geometry.ofConvolution(
            setup.attributes(), forInput ? setup.outputShape(0) : setup.shape(1), weights(setup));
    return forInput ? inputGradient(setup, geometry) : weightGradient(setup, geometry);
  }

  private static Routine inputGradient(Setup setup, Geometry geometry) {
    Sweep sweep = new Sweep(geometry);
    int channels = geometry.channels();
    Strided tapByTap =
        new Strided(ElementMap.dense(Shape.of(channels, geometry.taps())).permute(1, 0));
    setup.reserveScratch((long) channels * geometry.taps());
    return frame -> {
      Span dy = frame.input(0);
      Span dx = frame.output(0);
      Span w = frame.scratch();
      tapByTap.copy(frame, frame.input(1), w);
      frame.parallel(
          geometry.images(),
          (image, _) -> {
            int start = dx.offset() + image * geometry.imageSize();
            Arrays.fill(dx.array(), start, start + geometry.imageSize(), 0);
            sweep.eachTap(
                image * sweep.rowsPerImage(),
                (image + 1) * sweep.rowsPerImage(),
                (input, tap, output) ->
                    Simd.MAPS.addProduct(
                        dy.array(),
                        dy.offset() + output,
                        w.array(),
                        w.offset() + tap,
                        dx.array(),
                        dx.offset() + input,
                        channels));
          });
    };
  }

  private static Routine weightGradient(Setup setup, Geometry geometry) {
    Sweep sweep = new Sweep(geometry);
    int channels = geometry.channels();
    int size = channels * geometry.taps();
    long rows = (long) geometry.images() * sweep.rowsPerImage();
    Strided channelByChannel =
        new Strided(ElementMap.dense(Shape.of(geometry.taps(), channels)).permute(1, 0));
    setup.reserveScratch((long) PARTS * size);
    return frame -> {
      Span dy = frame.input(0);
      Span x = frame.input(1);
      float[] sums = frame.scratch().array();
      int sumsAt = frame.scratch().offset();
      frame.parallel(
          PARTS,
          (part, _) -> {
            int start = sumsAt + part * size;
            Arrays.fill(sums, start, start + size, 0);
            sweep.eachTap(
                (int) (rows * part / PARTS),
                (int) (rows * (part + 1) / PARTS),
                (input, tap, output) ->
                    Simd.MAPS.addProduct(
                        dy.array(),
                        dy.offset() + output,
                        x.array(),
                        x.offset() + input,
                        sums,
                        start + tap,
                        channels));
          });
      for (int part = 1; part < PARTS; part++) {
        Simd.MAPS.map(Primitive.ADD, sums, sumsAt, sums, sumsAt + part * size, sums, sumsAt, size);
      }
      channelByChannel.copy(frame, frame.scratch(), frame.output(0));
    };
  }
}
