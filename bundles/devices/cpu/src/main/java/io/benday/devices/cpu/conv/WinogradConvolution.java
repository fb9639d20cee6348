package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.LinearMap;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.Target;
import java.util.List;

/**
 * A 3x3 convolution by {@link Winograd}'s method. Blocks of the image and filters become factors; a
 * matrix product for each factor sums over the channels; and each block's sums become pixels.
 */
final class WinogradConvolution implements Convolution {
  /** So many of the filters' factors can stream from the last cache for each small round. */
  private static final int FEW_FACTORS = 600 * 1024;

  private final Mosaic mosaic;
  private final Bank bank;
  private final int slab;
  private final int weightPlane;
  private final int scratchAt;
  private final ParallelProduct product;
  private final Filters filters;

  WinogradConvolution(Setup setup, Winograd form, Geometry geometry, Bank bank, int scratchInUse) {
    this.mosaic = new Mosaic(form, geometry, bank.filters(), FEW_FACTORS);
    this.bank = bank;
    slab = setup.findKnown(1).isPresent() ? bank.filters() : mosaic.slabFilters();
    weightPlane = Math.toIntExact(Panels.size(bank.channels(), slab) + Mosaic.PLANE_GAP);
    scratchAt = scratchInUse;
    product =
        new ParallelProduct(
            setup, form.planes(), mosaic.roundBlocks, bank.channels(), slab, true, true);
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
        map.apply(
            scratch,
            halfway + row * line,
            Panels.WIDTH,
            packed.array(),
            at,
            weightPlane,
            Panels.WIDTH);
      }
    }
  }

  @Override
  public void run(Frame frame, Span images, Target result) {
    Span whole = slab == bank.filters() ? filters.get(frame) : null;
    if (whole != null && mosaic.roundsAreOwn) {
      frame.parallel(
          mosaic.rounds(), (round, scratch) -> ownRound(round, images, whole, result, scratch));
      return;
    }
    Span planes = frame.scratch().plus(scratchAt);
    for (int round = 0; round < mosaic.rounds(); round++) {
      int first = round * mosaic.roundBlocks;
      int count = mosaic.blocksIn(round);
      mosaic.eachBlock(
          frame,
          count,
          (row, scratch) -> mosaic.inputToFactors(images, first + row, planes, row, scratch));
      for (int filter = 0; filter < bank.filters(); filter += slab) {
        int start = filter;
        int end = Math.min(bank.filters(), filter + slab);
        Span packed =
            whole != null ? whole : filters.get(frame, piecesBefore(start), piecesBefore(end));
        product.run(frame, count, end - start, plane -> item(planes, packed, plane, start));
      }
      mosaic.eachBlock(
          frame,
          count,
          (row, scratch) -> mosaic.toPixels(planes, row, first + row, result, scratch));
    }
  }

  private void ownRound(int round, Span images, Span packed, Target result, float[] scratch) {
    Span planes = new Span(scratch, mosaic.ownPlanesAt());
    int first = round * mosaic.roundBlocks;
    int count = mosaic.blocksIn(round);
    for (int row = 0; row < count; row++) {
      mosaic.inputToFactors(images, first + row, planes, row, scratch);
    }
    for (int plane = 0; plane < mosaic.form.planes(); plane++) {
      product.runAlone(
          item(planes, packed, plane, 0), Rectangle.whole(count, mosaic.filters), scratch);
    }
    for (int row = 0; row < count; row++) {
      mosaic.toPixels(planes, row, first + row, result, scratch);
    }
  }

  private ParallelProduct.Item item(Span planes, Span packed, int plane, int firstFilter) {
    return new ParallelProduct.Item(
        Matrix.rowMajor(planes.plus(plane * mosaic.channelPlane), mosaic.channels),
        new Panels(packed.plus(plane * weightPlane), mosaic.channels),
        Target.plain(
            mosaic.filterPlanes(planes).plus(plane * mosaic.filterPlane + firstFilter),
            mosaic.filters));
  }
}
