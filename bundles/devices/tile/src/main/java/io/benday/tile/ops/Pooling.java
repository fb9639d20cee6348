package io.benday.tile.ops;

import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.pooling.Pool;
import io.benday.tile.pooling.PoolPlan;
import java.util.Optional;

/**
 * Tile ops that slide a window over each channel of {@code [batch, channels, spatial...]}, and
 * their gradients. A tile is sent a block of channels and positions, with the border that its
 * windows need.
 */
public final class Pooling {
  private Pooling() {}

  /** Returns each window's greatest element. NaN is the greatest, and padding takes no part. */
  public static TileTensor max(
      TileGraph graph, TileTensor x, Window window, Sequence program, String name) {
    return new PoolPlan(graph, window, name).forward(Pool.MAX, x, x.dataType(), program);
  }

  /**
   * Returns as {@code int64} the flat index in x of each window's first maximum, or -1 if the
   * window has only padding.
   *
   * @param columnMajor whether indices count along the first spatial axis first
   */
  public static TileTensor argMax(
      TileGraph graph,
      TileTensor x,
      Window window,
      boolean columnMajor,
      Sequence program,
      String name) {
    Pool pool = columnMajor ? Pool.COLUMN_MAJOR_INDEX : Pool.INDEX;
    return new PoolPlan(graph, window, name).forward(pool, x, DataType.INT64, program);
  }

  /**
   * Returns each window's mean.
   *
   * @param countPads whether padding counts as zeros
   */
  public static TileTensor average(
      TileGraph graph,
      TileTensor x,
      Window window,
      boolean countPads,
      Sequence program,
      String name) {
    return new PoolPlan(graph, window, name)
        .forward(Pool.average(countPads), x, x.dataType(), program);
  }

  /** Returns the gradient of {@link #max}'s input. Of equal maxima, the first gets it all. */
  public static TileTensor maxGradient(
      TileGraph graph, TileTensor dy, TileTensor x, Window window, Sequence program, String name) {
    return new PoolPlan(graph, window, name).backward(Pool.MAX, dy, Optional.of(x), program);
  }

  /** Returns the gradient of {@link #average}'s input. */
  public static TileTensor averageGradient(
      TileGraph graph,
      TileTensor dy,
      Window window,
      boolean countPads,
      Sequence program,
      String name) {
    return new PoolPlan(graph, window, name)
        .backward(Pool.average(countPads), dy, Optional.empty(), program);
  }
}
