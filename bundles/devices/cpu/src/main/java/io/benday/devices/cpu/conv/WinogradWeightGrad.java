package io.benday.devices.cpu.conv;

import io.benday.devices.cpu.ops.Activation;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.cpu.Frame;
import io.benday.devices.cpu.loops.LinearMap;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.RightOperand;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.loops.Simd;
import io.benday.cpu.Span;
import io.benday.devices.cpu.product.Target;

/**
 * {@link WinogradConvolution} run backwards to the weights. The images and the result's gradient
 * become factors; a product for each factor sums over the blocks; and those sums become taps.
 */
final class WinogradWeightGrad implements Routine {
  private static final int TAPS = Winograd.TAPS * Winograd.TAPS;

  private final Mosaic mosaic;
  private final int slab;
  private final int sumPlane;
  private final int sumsAt;
  private final ParallelProduct product;

  WinogradWeightGrad(Setup setup, Mosaic mosaic) {
    this.mosaic = mosaic;
    int planes = mosaic.form.planes();
    slab = mosaic.slabFilters();
    sumPlane = slab * mosaic.channels + Mosaic.PLANE_GAP;
    sumsAt = mosaic.reserve(setup, 0);
    product = new ParallelProduct(setup, planes, slab, mosaic.roundBlocks, mosaic.channels, false, false);
    setup.reserveScratch(sumsAt + (long) planes * sumPlane);
  }

  @Override
  public void run(Frame frame) {
    Span inputs = frame.scratch();
    Span gradients = inputs.plus(mosaic.form.planes() * mosaic.channelPlane);
    Span sums = frame.scratch().plus(sumsAt);
    for (int first = 0; first < mosaic.blocks; first += mosaic.roundBlocks) {
      toFactors(frame, first, inputs, gradients);
      for (int filter = 0; filter < mosaic.filters; filter += slab) {
        int filters = Math.min(slab, mosaic.filters - filter);
        multiply(frame, gradients.plus(filter), inputs, sums, filters, first > 0);
        if (first + mosaic.roundBlocks >= mosaic.blocks) {
          toTaps(frame, sums, filters, frame.output(0).plus(filter * mosaic.channels * TAPS));
        }
      }
    }
  }

  private void toFactors(Frame frame, int first, Span inputs, Span gradients) {
    Span dy = frame.input(0);
    Span images = frame.input(1);
    int planes = mosaic.form.planes();
    mosaic.eachBlock(
        frame,
        mosaic.roundBlocks,
        (row, scratch) -> {
          Span input = inputs.plus(row * mosaic.channels);
          Span gradient = gradients.plus(row * mosaic.filters);
          if (first + row < mosaic.blocks) {
            mosaic.inputToFactors(images, first + row, input, scratch);
            mosaic.gradientToFactors(dy, first + row, gradient, scratch);
          } else {
            Simd.COPIES.clear(input.array(), input.offset(), mosaic.channelPlane, planes, mosaic.channels);
            Simd.COPIES.clear(gradient.array(), gradient.offset(), mosaic.filterPlane, planes, mosaic.filters);
          }
        });
  }

  private void multiply(Frame frame, Span gradients, Span inputs, Span sums, int filters, boolean adding) {
    product.run(
        frame,
        filters,
        mosaic.channels,
        plane -> {
          Span own = sums.plus(plane * sumPlane);
          return new ParallelProduct.Item(
              new Matrix(gradients.plus(plane * mosaic.filterPlane), 1, mosaic.filters),
              RightOperand.packedOnUse(Matrix.rowMajor(inputs.plus(plane * mosaic.channelPlane), mosaic.channels)),
              new Target(own, mosaic.channels, null, adding ? own : null, Activation.NONE));
        });
  }

  private void toTaps(Frame frame, Span sums, int filters, Span dw) {
    LinearMap map = mosaic.form.filterBack();
    int channels = mosaic.channels;
    int line = Winograd.TAPS * channels;
    int tapsAt = map.inputs() * line;
    Chunks.run(
        frame,
        filters,
        (long) mosaic.form.planes() * channels,
        (from, to, scratch) -> {
          for (int filter = from; filter < to; filter++) {
            for (int row = 0; row < map.inputs(); row++) {
              int at = sums.offset() + filter * channels + row * map.inputs() * sumPlane;
              map.apply(sums.array(), at, sumPlane, scratch, row * line, channels, channels);
            }
            map.apply(scratch, 0, line, scratch, tapsAt, line, line);
            int at = dw.offset() + filter * channels * TAPS;
            Simd.COPIES.transpose(scratch, tapsAt, channels, dw.array(), at, TAPS, TAPS, channels);
          }
        });
  }
}
