package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.ParallelProduct;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.Target;
import java.util.stream.IntStream;

/**
 * Any convolution, as one product of {@link Patches} and filters for each group. Groups too narrow
 * to fill a vector are joined, with weights of zero between them.
 */
final class ProductConvolution implements Convolution {
  private final Bank bank;
  private final Patches patches;
  private final ParallelProduct product;
  private final Filters filters;

  /** How many groups are joined in one product. */
  private final int joined;

  private final int columns;

  /** How many products' weights lie side by side in a panel. */
  private final int sharing;

  ProductConvolution(Setup setup, Geometry geometry, Bank bank, int scratchInUse) {
    this.bank = bank;
    int lanes = Simd.TILES.lanes();
    this.joined =
        IntStream.rangeClosed(1, lanes / bank.filters())
            .filter(n -> bank.groups() % n == 0)
            .max()
            .orElse(1);
    int products = bank.groups() / joined;
    this.columns = joined * bank.filters();
    this.sharing = Math.max(1, Panels.WIDTH / lanes / Math.ceilDiv(columns, lanes));
    this.patches = new Patches(geometry, products);
    int pixels = geometry.images() * geometry.outputPixels();
    this.product =
        new ParallelProduct(
            setup, products, pixels, patches.width(), columns, geometry.isPointwise(), true);
    Filters.Packing packing =
        new Filters.Packing(
            bank,
            Math.ceilDiv(products, sharing) * Panels.size(patches.width(), columns),
            bank.groups() * Math.ceilDiv(bank.filters(), Panels.WIDTH) * bank.runs(),
            bank.turnedSize());
    this.filters = new Filters(setup, packing, scratchInUse, this::pack);
  }

  /** A piece is a run of channels in one panel. ONNX has them one by one; a patch is tap by tap. */
  private void pack(Span weights, int piece, Span packed, float[] scratch) {
    int panels = Math.ceilDiv(bank.filters(), Panels.WIDTH);
    int group = piece / bank.runs() / panels;
    int filter = piece / bank.runs() % panels * Panels.WIDTH;
    int channel = piece % bank.runs() * bank.run();
    int run = Math.min(bank.run(), bank.channels() - channel);
    int count = Math.min(Panels.WIDTH, bank.filters() - filter);
    bank.turn(weights, group, new Rectangle(channel, run, filter, count), scratch);
    Panels own = panels(packed, group / joined);
    int place = group % joined;
    for (int tap = 0; tap < bank.taps(); tap++) {
      int row = (tap * joined + place) * bank.channels() + channel;
      if (joined > 1) {
        Simd.COPIES.clear(packed.array(), own.indexOf(row, 0), Panels.WIDTH, run, columns);
      }
      int at = own.indexOf(row, place * bank.filters() + filter);
      Simd.COPIES.runs(
          scratch,
          tap * Panels.WIDTH,
          bank.taps() * Panels.WIDTH,
          packed.array(),
          at,
          Panels.WIDTH,
          run,
          count);
    }
  }

  private Panels panels(Span packed, int number) {
    int width = Math.ceilDiv(columns, Simd.TILES.lanes()) * Simd.TILES.lanes();
    int start =
        number / sharing * (int) Panels.size(patches.width(), columns) + number % sharing * width;
    return new Panels(packed.plus(start), patches.width());
  }

  @Override
  public void run(Frame frame, Span images, Target result) {
    Span packed = filters.get(frame);
    product.run(
        frame,
        number ->
            new ParallelProduct.Item(
                patches.of(images, number),
                panels(packed, number),
                result.from(0, number * columns)));
  }
}
