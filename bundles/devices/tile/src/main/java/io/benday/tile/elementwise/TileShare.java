package io.benday.tile.elementwise;

import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.List;

/**
 * One tile's part of an op: the result and the operands as vectors, in the result's memory order.
 */
final class TileShare {
  /** Stands for the broadcast operand where there is none. */
  static final int NO_OPERAND = -1;

  private final int tile;
  private final List<Pattern> regions = new ArrayList<>();
  private final TileTensor result;
  private final List<TileTensor> operands;

  /**
   * Takes operands of the result's shape, or of one element.
   *
   * @param gathers whether to take the regions as one, which the engine gathers if they are not
   */
  TileShare(
      int tile,
      List<Indices> positions,
      boolean gathers,
      TileTensor result,
      List<TileTensor> operands) {
    this.tile = tile;
    Indices.Builder joined = new Indices.Builder();
    positions.forEach(joined::add);
    Indices order = joined.build();
    for (Indices region : gathers ? List.of(order) : positions) {
      regions.add(Pattern.dense(regions.isEmpty() ? 0 : regions.getLast().end(), region.size()));
    }
    this.result = result.select(order);
    this.operands =
        operands.stream().map(each -> each.size() == 1 ? each : each.select(order)).toList();
  }

  List<Pattern> regions() {
    return regions;
  }

  List<Pattern> patterns(int operand) {
    Indices ids = operands.get(operand).elementIds();
    List<Pattern> patterns = new ArrayList<>();
    for (Pattern region : regions) {
      patterns.addAll(Patterns.of(ids.slice(region.start(), region.end()), region.start()));
    }
    return patterns;
  }

  /** Returns whether all of an operand's patterns repeat one and the same element. */
  boolean isOneElement(int operand, List<Pattern> patterns) {
    Indices ids = operands.get(operand).elementIds();
    return patterns.stream().allMatch(each -> each.length() == 1)
        && patterns.stream()
                .mapToLong(each -> ids.slice(each.start(), each.start() + 1).toArray()[0])
                .distinct()
                .count()
            == 1;
  }

  /** Adds a vertex. Of the broadcast operand it gets only each pattern's distinct elements. */
  void connect(ComputeSet computeSet, MapVertex vertex, int broadcast) {
    List<Field> fields = new ArrayList<>();
    for (Pattern stretch : vertex.job().stretches()) {
      TileTensor written = result.slice(0, stretch.start(), stretch.end());
      fields.add(vertex.isInPlace() ? Field.inOut(written) : Field.output(written));
      for (int index = 0; index < operands.size(); index++) {
        if (vertex.sources().get(index).isFetched()) {
          fields.add(Field.input(part(operands.get(index), stretch, index == broadcast)));
        }
      }
    }
    computeSet.add(tile, vertex, fields);
  }

  private static TileTensor part(TileTensor operand, Pattern stretch, boolean isBroadcast) {
    if (operand.size() == 1) {
      return operand;
    }
    return isBroadcast
        ? operand.select(
            new Indices.Builder().add(stretch.start(), stretch.length(), stretch.inner()).build())
        : operand.slice(0, stretch.start(), stretch.end());
  }
}
