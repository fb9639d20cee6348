package io.benday.tile.ops;

import io.benday.error.InvalidModelException;
import io.benday.tensor.DataType;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.reduce.ArgExtremum;
import io.benday.tile.reduce.Lanes;
import io.benday.tile.reduce.RunningSum;
import io.benday.tile.reduce.StagedReduction;

/** Tile ops that combine the elements along axes. A negative axis counts from the end. */
public final class Reductions {
  private Reductions() {}

  /**
   * Reduces along some axes, which the result lacks. With no axes, each element is reduced alone.
   */
  public static TileTensor reduce(
      TileGraph graph, TileTensor x, long[] axes, Reduction op, Sequence program, String name) {
    return reduce(graph, x, axes, op, x.dataType(), program, name);
  }

  /**
   * Reduces to another type. Partial sums and products have at least 32 bits, or for integers 64,
   * so only the result is rounded to a narrow type.
   */
  public static TileTensor reduce(
      TileGraph graph,
      TileTensor x,
      long[] axes,
      Reduction op,
      DataType resultType,
      Sequence program,
      String name) {
    return new StagedReduction(graph, new Lanes(x, axes), op, resultType, name).addTo(program);
  }

  /**
   * Returns as {@code int64} the position of the greatest element along an axis, which the result
   * lacks. NaN is greater than any number.
   *
   * @param last whether the last of equal elements is taken, and not the first
   * @throws InvalidModelException if the axis has no element to pick
   */
  public static TileTensor argMax(
      TileGraph graph, TileTensor x, int axis, boolean last, Sequence program, String name) {
    return ArgExtremum.find(graph, x, axis, new ArgExtremum.Order(1, last), program, name);
  }

  /** Like {@link #argMax}, for the least element. NaN is less than any number. */
  public static TileTensor argMin(
      TileGraph graph, TileTensor x, int axis, boolean last, Sequence program, String name) {
    return ArgExtremum.find(graph, x, axis, new ArgExtremum.Order(-1, last), program, name);
  }

  /**
   * Returns the running sums along an axis.
   *
   * @param exclusive whether each sum leaves out the element in its own place
   */
  public static TileTensor cumulativeSum(
      TileGraph graph, TileTensor x, int axis, boolean exclusive, Sequence program, String name) {
    return RunningSum.along(graph, x, axis, exclusive, program, name);
  }
}
