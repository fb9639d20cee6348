package io.benday.tile.linear;

import static io.benday.tile.linear.Contraction.GROUPS;

import io.benday.tile.Indices;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** Maps an operand to suit a plan: each block is dealt out among the tiles that read it. */
public final class Layouts {
  /**
   * Says how a broadcast operand's groups repeat.
   *
   * @param count how many groups are the same elements
   * @param place for each group, which of those it is
   */
  public record Repeats(int count, LongUnaryOperator place) {
    public static final Repeats NONE = new Repeats(1, _ -> 0);
  }

  private Layouts() {}

  /** Takes the operand with the axes that the contraction gives it. */
  public static void map(
      TileGraph graph,
      Contraction sum,
      Partition plan,
      Operand operand,
      TileTensor tensor,
      Repeats repeats) {
    if (tensor.size() == 0) {
      return;
    }
    int[] axes = sum.axesOf(operand);
    IntPredicate own = axis -> IntStream.of(axes).anyMatch(each -> each == axis);
    int groupsAt = sum.order(operand).indexOf(GROUPS);
    int readers = Partition.count(plan.tiles, own.negate());
    List<int[]> tiles = Partition.coordinates(plan.tiles, _ -> true);
    for (int[] step : Partition.coordinates(plan.steps, own)) {
      for (int number = 0; number < tiles.size(); number++) {
        List<Span> block = plan.block(step, tiles.get(number));
        TileTensor owned = sum.cutWithoutHalo(operand, tensor, block);
        int reader = Partition.number(plan.tiles, own.negate(), tiles.get(number));
        for (long at = 0; at < owned.dim(groupsAt); at++) {
          long group = block.get(GROUPS).from() + at;
          int turn = (int) ((reader + at) % readers + readers * repeats.place.applyAsLong(group));
          TileTensor shared = owned.slice(groupsAt, at, at + 1);
          long[] bounds =
              Spread.bounds(graph.target(), sum.type(), shared.size(), readers * repeats.count);
          if (turn + 1 < bounds.length) {
            graph.setTileMapping(
                shared.select(Indices.range(bounds[turn], bounds[turn + 1])),
                plan.tile(graph, number));
          }
        }
      }
    }
  }
}
