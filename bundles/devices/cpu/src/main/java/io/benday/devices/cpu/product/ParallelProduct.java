package io.benday.devices.cpu.product;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.loops.Tiles;
import java.util.function.IntFunction;

/** Shares a batch of equally shaped matrix products among threads, as a grid of rectangles. */
public final class ParallelProduct {
  /** One product of the batch. */
  public record Item(RowSource left, RightOperand right, Target target) {}

  /** About 2 microseconds of work; waking a thread for less does not pay. */
  private static final long MIN_TASK_MULTIPLIES = 100_000;

  /** Keeps a rectangle's partial sums in cache from one pass over the depth to the next. */
  private static final int MAX_TASK_ROWS = 512;

  /** With several tasks each, a thread that is held up delays the others little. */
  private static final int TASKS_PER_THREAD = 3;

  /** Cutting the rows packs or streams the right operand again, which is the dearer to repeat. */
  private static final int RIGHT_PACKING_COST = 2;

  private final Product product;
  private final int batches;
  private final int rows;
  private final int columns;
  private final int rowParts;
  private final int columnParts;
  private final boolean alone;

  public ParallelProduct(Setup setup, int batches, int rows, int depth, int columns) {
    this.product = new Product(depth);
    this.batches = batches;
    this.rows = rows;
    this.columns = columns;
    setup.reserveTaskScratch(Product.SCRATCH);

    double multiplies = (double) batches * rows * depth * columns;
    long worthwhile = (long) (multiplies / MIN_TASK_MULTIPLIES);
    int threads = setup.threads();
    this.alone = threads == 1 || worthwhile < 2;
    int down = Math.ceilDiv(rows, MAX_TASK_ROWS);
    int across = Math.ceilDiv(columns, product.blockColumns());
    // Cut the side that repeats the least packing, until the threads get even shares.
    while (!alone && !isEnough((long) batches * down * across, threads, worthwhile)) {
      boolean canCutRows = down < Math.ceilDiv(rows, Tiles.BLOCK_ROWS);
      boolean canCutColumns = across < Math.ceilDiv(columns, Panels.WIDTH);
      if (canCutRows
          && (rows / down > (long) RIGHT_PACKING_COST * columns / across || !canCutColumns)) {
        down++;
      } else if (canCutColumns) {
        across++;
      } else {
        break;
      }
    }
    this.rowParts = down;
    this.columnParts = across;
  }

  private static boolean isEnough(long tasks, int threads, long worthwhile) {
    long wanted = Math.min(worthwhile, (long) TASKS_PER_THREAD * threads);
    return tasks >= 4 * wanted || (tasks >= wanted && tasks % threads == 0) || tasks >= worthwhile;
  }

  public void run(Frame frame, IntFunction<Item> batch) {
    int tasks = batches * rowParts * columnParts;
    if (alone) {
      frame.parallel(
          1,
          (_, scratch) -> {
            for (int task = 0; task < tasks; task++) {
              runTask(task, batch, scratch);
            }
          });
    } else {
      frame.parallel(tasks, (task, scratch) -> runTask(task, batch, scratch));
    }
  }

  private void runTask(int task, IntFunction<Item> batch, float[] scratch) {
    int across = task % columnParts;
    int down = task / columnParts % rowParts;
    Rectangle area =
        new Rectangle(
            boundary(down, rowParts, rows, Tiles.ROWS),
            boundary(down + 1, rowParts, rows, Tiles.ROWS),
            boundary(across, columnParts, columns, Panels.WIDTH),
            boundary(across + 1, columnParts, columns, Panels.WIDTH));
    Item item = batch.apply(task / columnParts / rowParts);
    product.multiply(item.left(), item.right(), item.target(), area, scratch);
  }

  /** Returns where a part starts, when a length is cut evenly into whole tiles. */
  private static int boundary(int part, int parts, int length, int tile) {
    return (int) Math.min(length, (long) Math.ceilDiv(length, tile) * part / parts * tile);
  }
}
