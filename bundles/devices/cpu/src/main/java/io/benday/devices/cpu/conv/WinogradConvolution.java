package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.devices.cpu.loops.LinearMap;
import java.util.List;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.product.Target;

/**
 * A 3x3 convolution by {@link Winograd}'s method. Blocks of the image and filters become factors;
 * a matrix product for each factor sums over the channels; and each block's sums become pixels.
 */
final class WinogradConvolution implements Convolution {
  private final Mosaic mosaic;
  private final Bank bank;
  private final int slab;
  private final int weightPlane;
  private final int scratchAt;
  private final ParallelProduct product;
  private final Filters filters;

  WinogradConvolution(Setup setup, Mosaic mosaic, Bank bank, int scratchInUse) {
    this.mosaic = mosaic;
    this.bank = bank;
    Winograd form = mosaic.form;
    slab = setup.findKnown(1).isPresent() ? bank.filters() : mosaic.slabFilters();
    weightPlane = Math.toIntExact(Panels.size(bank.channels(), slab) + Mosaic.PLANE_GAP);
    scratchAt = scratchInUse;
    product = new ParallelProduct(setup, form.planes(), mosaic.roundBlocks, bank.channels(), slab, true, true);
    Filters.Packing packing =
        new Filters.Packing(
            List.of(form, bank),
            (long) form.planes() * weightPlane,
            piecesBefore(bank.filters()),
            bank.turnedSize() + form.span() * Winograd.TAPS * Panels.WIDTH);
    filters = new Filters(setup, packing, mosaic.reserve(setup, scratchInUse), this::pack);
  }

  private int piecesBefore(int filter) {
    return Math.ceilDiv(filter, Panels.WIDTH) * bank.runs();
  }

  /** A piece is a run of channels in one panel. */
  private void pack(Span weights, int piece, Span packed, float[] scratch) {
    int filter = piece / bank.runs() * Panels.WIDTH;
    int channel = piece % bank.runs() * bank.run();
    int run = Math.min(bank.run(), bank.channels() - channel);
    int count = Math.min(Panels.WIDTH, bank.filters() - filter);
    bank.turn(weights, 0, new Rectangle(channel, run, filter, count), scratch);
    LinearMap map = mosaic.form.filter();
    int line = Winograd.TAPS * Panels.WIDTH;
    int halfway = bank.turnedSize();
    int corner = new Panels(packed, bank.channels()).indexOf(channel, filter % slab);
    for (int i = 0; i < run; i++) {
      map.apply(scratch, i * Winograd.TAPS * line, line, scratch, halfway, line, line);
      for (int row = 0; row < map.outputs(); row++) {
        int at = corner + i * Panels.WIDTH + row * map.outputs() * weightPlane;
        map.apply(scratch, halfway + row * line, Panels.WIDTH, packed.array(), at, weightPlane, Panels.WIDTH);
      }
    }
  }

  @Override
  public void run(Frame frame, Span images, Target result) {
    Span whole = slab == bank.filters() ? filters.get(frame) : null;
    Span factors = frame.scratch().plus(scratchAt);
    Span sums = factors.plus(mosaic.form.planes() * mosaic.channelPlane);
    for (int start = 0; start < mosaic.blocks; start += mosaic.roundBlocks) {
      int first = start;
      int count = Math.min(mosaic.roundBlocks, mosaic.blocks - first);
      mosaic.eachBlock(
          frame,
          count,
          (row, scratch) -> mosaic.inputToFactors(images, first + row, factors.plus(row * mosaic.channels), scratch));
      for (int filter = 0; filter < bank.filters(); filter += slab) {
        int end = Math.min(bank.filters(), filter + slab);
        Span packed = whole != null ? whole : filters.get(frame, piecesBefore(filter), piecesBefore(end));
        multiply(frame, factors, packed, sums.plus(filter), count, end - filter);
      }
      mosaic.eachBlock(
          frame,
          count,
          (row, scratch) -> mosaic.toPixels(sums.plus(row * mosaic.filters), first + row, result, scratch));
    }
  }

  private void multiply(Frame frame, Span factors, Span packed, Span sums, int rows, int columns) {
    product.run(
        frame,
        rows,
        columns,
        plane ->
            new ParallelProduct.Item(
                Matrix.rowMajor(factors.plus(plane * mosaic.channelPlane), mosaic.channels),
                new Panels(packed.plus(plane * weightPlane), mosaic.channels),
                Target.plain(sums.plus(plane * mosaic.filterPlane), mosaic.filters)));
  }
}
