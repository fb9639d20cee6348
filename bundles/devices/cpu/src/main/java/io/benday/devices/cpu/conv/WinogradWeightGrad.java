package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.LinearMap;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.ops.Activation;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.RightOperand;
import io.benday.devices.cpu.product.Target;

/**
 * {@link WinogradConvolution} run backwards to the weights. The images and the result's gradient
 * become factors; a product for each factor sums over the blocks; and those sums become taps.
 */
final class WinogradWeightGrad implements Routine {
  private static final int TAPS = Winograd.TAPS * Winograd.TAPS;

  /** So many sums can stay in a task's L2 cache beside a small round. */
  private static final int FEW_FACTORS = 150 * 1024;

  /** Tasks that do whole rounds keep sums of their own, up to this many in all. */
  private static final int MAX_PARTIAL_SUMS = 4 * FEW_FACTORS;

  private final Mosaic mosaic;
  private final int slab;
  private final int parts;
  private final int sumPlane;
  private final int sumsAt;
  private final ParallelProduct product;

  WinogradWeightGrad(Setup setup, Winograd form, Geometry geometry, Bank bank) {
    mosaic = new Mosaic(form, geometry, bank.filters(), FEW_FACTORS);
    slab = mosaic.slabFilters();
    sumPlane = slab * mosaic.channels + Mosaic.PLANE_GAP;
    int affordable = MAX_PARTIAL_SUMS / form.planes() / sumPlane;
    parts =
        mosaic.roundsAreOwn
            ? Integer.highestOneBit(Math.clamp(affordable, 2, mosaic.rounds() / 2))
            : 1;
    sumsAt = mosaic.reserve(setup, 0);
    product =
        new ParallelProduct(
            setup, form.planes(), slab, mosaic.roundBlocks, mosaic.channels, false, false);
    setup.reserveScratch(sumsAt + (long) parts * form.planes() * sumPlane);
  }

  @Override
  public void run(Frame frame) {
    Span dy = frame.input(0);
    Span images = frame.input(1);
    Span planes = frame.scratch();
    Span sums = frame.scratch().plus(sumsAt);
    if (mosaic.roundsAreOwn) {
      frame.parallel(parts, (part, scratch) -> ownRounds(part, dy, images, sums, scratch));
      toTaps(frame, sums, mosaic.filters, frame.output(0));
      return;
    }
    for (int round = 0; round < mosaic.rounds(); round++) {
      int first = round * mosaic.roundBlocks;
      mosaic.eachBlock(
          frame,
          mosaic.roundBlocks,
          (row, scratch) -> toFactors(dy, images, first + row, planes, row, scratch));
      for (int filter = 0; filter < mosaic.filters; filter += slab) {
        int start = filter;
        int filters = Math.min(slab, mosaic.filters - filter);
        product.run(
            frame, filters, mosaic.channels, plane -> item(planes, plane, start, sums, first > 0));
        if (round == mosaic.rounds() - 1) {
          toTaps(frame, sums, filters, frame.output(0).plus(filter * mosaic.channels * TAPS));
        }
      }
    }
  }

  private void ownRounds(int part, Span dy, Span images, Span allSums, float[] scratch) {
    Span planes = new Span(scratch, mosaic.ownPlanesAt());
    Span sums = allSums.plus(part * mosaic.form.planes() * sumPlane);
    int firstRound = mosaic.rounds() * part / parts;
    for (int round = firstRound; round < mosaic.rounds() * (part + 1) / parts; round++) {
      for (int row = 0; row < mosaic.roundBlocks; row++) {
        toFactors(dy, images, round * mosaic.roundBlocks + row, planes, row, scratch);
      }
      for (int plane = 0; plane < mosaic.form.planes(); plane++) {
        Rectangle all = Rectangle.whole(mosaic.filters, mosaic.channels);
        product.runAlone(item(planes, plane, 0, sums, round > firstRound), all, scratch);
      }
    }
  }

  /** The last round is made up with blocks of zeros. */
  private void toFactors(Span dy, Span images, int block, Span planes, int row, float[] scratch) {
    if (block < mosaic.blocks) {
      mosaic.inputToFactors(images, block, planes, row, scratch);
      mosaic.gradientToFactors(dy, block, planes, row, scratch);
      return;
    }
    int count = mosaic.form.planes();
    int gradientAt = mosaic.filterPlanes(planes).offset() + row * mosaic.filters;
    Simd.COPIES.clear(
        planes.array(),
        planes.offset() + row * mosaic.channels,
        mosaic.channelPlane,
        count,
        mosaic.channels);
    Simd.COPIES.clear(planes.array(), gradientAt, mosaic.filterPlane, count, mosaic.filters);
  }

  private ParallelProduct.Item item(
      Span planes, int plane, int firstFilter, Span sums, boolean adding) {
    Span own = sums.plus(plane * sumPlane);
    return new ParallelProduct.Item(
        new Matrix(
            mosaic.filterPlanes(planes).plus(plane * mosaic.filterPlane + firstFilter),
            1,
            mosaic.filters),
        RightOperand.packedOnUse(
            Matrix.rowMajor(planes.plus(plane * mosaic.channelPlane), mosaic.channels)),
        new Target(own, mosaic.channels, null, adding ? own : null, Activation.NONE));
  }

  private void addParts(Span sums, int start, int count) {
    float[] all = sums.array();
    for (int part = 1; part < parts; part++) {
      for (int plane = 0; plane < mosaic.form.planes(); plane++) {
        int at = sums.offset() + plane * sumPlane + start;
        Simd.MAPS.map(
            Primitive.ADD,
            all,
            at,
            all,
            at + part * mosaic.form.planes() * sumPlane,
            all,
            at,
            count);
      }
    }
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
          addParts(sums, from * channels, (to - from) * channels);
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
