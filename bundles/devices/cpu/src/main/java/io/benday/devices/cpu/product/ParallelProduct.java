package io.benday.devices.cpu.product;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.loops.Tiles;
import java.util.function.IntFunction;

/** Shares a batch of equally shaped matrix products among threads, as a grid of rectangles. */
public final class ParallelProduct {
  /** One product of the batch. */
  public record Item(RowSource left, RightOperand right, Target target) {}

  private final Product product;
  private final int batches;
  private final int rows;
  private final int columns;
  private final Grid grid;

  /**
   * Plans the work.
   *
   * @param leftInPlace whether the left operand is a matrix of unbroken rows, which needs no copy
   * @param rightPacked whether the right operand comes as {@link Panels}
   */
  public ParallelProduct(
      Setup setup,
      int batches,
      int rows,
      int depth,
      int columns,
      boolean leftInPlace,
      boolean rightPacked) {
    this.product = new Product(depth);
    this.batches = batches;
    this.rows = rows;
    this.columns = columns;
    this.grid =
        new Grid.Work(batches, rows, depth, columns, leftInPlace, rightPacked)
            .quickestOn(setup.threads());
    setup.reserveTaskScratch(product.scratch(rightPacked ? 0 : columns));
  }

  public void run(Frame frame, IntFunction<Item> batch) {
    run(frame, rows, columns, batch);
  }

  /** Runs products that may be smaller than planned, as the last of a series is. */
  public void run(Frame frame, int rows, int columns, IntFunction<Item> batch) {
    int tasks = batches * grid.down() * grid.across();
    if (grid.shared()) {
      frame.parallel(tasks, (task, scratch) -> runTask(task, rows, columns, batch, scratch));
    } else {
      frame.parallel(
          1,
          (_, scratch) -> {
            for (int task = 0; task < tasks; task++) {
              runTask(task, rows, columns, batch, scratch);
            }
          });
    }
  }

  private void runTask(int task, int rows, int columns, IntFunction<Item> batch, float[] scratch) {
    int across = task % grid.across();
    int down = task / grid.across() % grid.down();
    int row = boundary(down, grid.down(), rows, Tiles.MAX_ROWS);
    int column = boundary(across, grid.across(), columns, Panels.WIDTH);
    Rectangle area =
        new Rectangle(
            row,
            boundary(down + 1, grid.down(), rows, Tiles.MAX_ROWS) - row,
            column,
            boundary(across + 1, grid.across(), columns, Panels.WIDTH) - column);
    if (area.rows() > 0 && area.columns() > 0) {
      runAlone(batch.apply(task / grid.across() / grid.down()), area, scratch);
    }
  }

  /** Computes an area of one product, within a task. */
  public void runAlone(Item item, Rectangle area, float[] scratch) {
    product.multiply(item.left(), item.right(), item.target(), area, scratch);
  }

  /** Returns where a part starts, when a length is cut evenly into whole tiles. */
  private static int boundary(int part, int parts, int length, int tile) {
    return (int) Math.min(length, (long) Math.ceilDiv(length, tile) * part / parts * tile);
  }
}
