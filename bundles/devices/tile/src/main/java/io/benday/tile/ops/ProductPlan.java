package io.benday.tile.ops;

import io.benday.tile.TileGraph;
import io.benday.tile.linear.Contraction;
import io.benday.tile.linear.Partition;
import io.benday.tile.linear.Planner;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a matrix product or a convolution is split. A convolution's rows are its batch, its columns
 * are a group's filters, and it sums over a group's input channels.
 *
 * @param positions one for each spatial axis of the result
 * @param taps one for each axis of the kernel
 * @param vertex the kind of vertex that multiplies the largest block
 * @param cycles the planner's estimate, with exchanges and the adding of partial sums
 * @param temporaryBytes the most that a tile needs for exchange buffers and partial sums. It is
 *     above the limit only if no plan was found that keeps to it
 */
public record ProductPlan(
    Split groups,
    Split rows,
    Split columns,
    Split summed,
    List<Split> positions,
    List<Split> taps,
    String vertex,
    long cycles,
    long temporaryBytes) {
  /** One axis is cut into serial steps, and each step's part over tiles. */
  public record Split(int tiles, int steps) {
    @Override
    public String toString() {
      return steps == 1 ? Integer.toString(tiles) : tiles + " in " + steps + " steps";
    }
  }

  /** Copies the lists. */
  public ProductPlan {
    positions = List.copyOf(positions);
    taps = List.copyOf(taps);
  }

  static ProductPlan of(TileGraph graph, Contraction sum, ProductOptions options) {
    Partition plan = Planner.plan(graph, sum, options.availableMemory());
    IntFunction<Split> split = axis -> new Split(plan.tiles(axis), plan.steps(axis));
    int slides = sum.slides().size();
    return new ProductPlan(
        split.apply(Contraction.GROUPS),
        split.apply(Contraction.ROWS),
        split.apply(Contraction.COLUMNS),
        split.apply(Contraction.SUMMED),
        IntStream.range(0, slides).map(Contraction::positionAxis).mapToObj(split).toList(),
        IntStream.range(0, slides).map(Contraction::tapAxis).mapToObj(split).toList(),
        plan.vertex(),
        plan.cycles(),
        plan.temporaryBytes());
  }

  /** Returns how many tiles multiply. */
  public int tiles() {
    return splits().mapToInt(Split::tiles).reduce(1, Math::multiplyExact);
  }

  /** Returns how many compute sets multiply, one after another. */
  public int steps() {
    return splits().mapToInt(Split::steps).reduce(1, Math::multiplyExact);
  }

  private Stream<Split> splits() {
    return Stream.of(List.of(groups, rows, columns, summed), positions, taps).flatMap(List::stream);
  }
}
