package io.benday.tile.linear;

import io.benday.tile.TileGraph;
import io.benday.tile.linear.Estimator.Estimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A plan for a contraction. Each axis is cut into serial steps, and each step's part over tiles. A
 * step or a tile is named by its coordinates: its place along each axis.
 */
public final class Partition {
  final int[] tiles;
  final int[] steps;
  final Estimate estimate;

  private final long[] sizes;

  Partition(long[] sizes, int[] tiles, int[] steps, Estimate estimate) {
    this.sizes = sizes;
    this.tiles = tiles;
    this.steps = steps;
    this.estimate = estimate;
  }

  public int tiles(int axis) {
    return tiles[axis];
  }

  public int steps(int axis) {
    return steps[axis];
  }

  public String vertex() {
    return estimate.unit().vertex;
  }

  public long cycles() {
    return estimate.cycles();
  }

  public long temporaryBytes() {
    return estimate.bytes();
  }

  int tileCount() {
    return count(tiles, _ -> true);
  }

  int stepCount() {
    return count(steps, _ -> true);
  }

  /**
   * Returns the tile of a number. Plans start on different ones, so that small ones do not pile.
   */
  int tile(TileGraph graph, int number) {
    int scrambled = (Arrays.hashCode(sizes) * 0x9E3779B9) >>> Byte.SIZE;
    int first = tileCount() == graph.tileCount() ? 0 : scrambled;
    return (first + number) % graph.tileCount();
  }

  /** Returns the span of each axis that a tile works on in a step. */
  List<Span> block(int[] step, int[] tile) {
    List<Span> block = new ArrayList<>(sizes.length);
    for (int axis = 0; axis < sizes.length; axis++) {
      long part = (long) step[axis] * tiles[axis] + tile[axis];
      block.add(Span.part(sizes[axis], part, (long) steps[axis] * tiles[axis]));
    }
    return block;
  }

  /** Returns the span of each axis that all tiles together work on in a step. */
  List<Span> slab(int[] step) {
    return IntStream.range(0, sizes.length)
        .mapToObj(axis -> Span.part(sizes[axis], step[axis], steps[axis]))
        .toList();
  }

  /** Lists in row-major order the coordinates that are 0 on all axes but some. */
  static List<int[]> coordinates(int[] counts, IntPredicate along) {
    List<int[]> all = new ArrayList<>();
    for (int number = 0, total = count(counts, along); number < total; number++) {
      int[] coordinates = new int[counts.length];
      for (int axis = counts.length - 1, rest = number; axis >= 0; axis--) {
        if (along.test(axis)) {
          coordinates[axis] = rest % counts[axis];
          rest /= counts[axis];
        }
      }
      all.add(coordinates);
    }
    return all;
  }

  /** Returns the place of coordinates among those that {@link #coordinates} lists. */
  static int number(int[] counts, IntPredicate along, int[] coordinates) {
    int number = 0;
    for (int axis = 0; axis < counts.length; axis++) {
      number = along.test(axis) ? number * counts[axis] + coordinates[axis] : number;
    }
    return number;
  }

  static int count(int[] counts, IntPredicate along) {
    int count = 1;
    for (int axis = 0; axis < counts.length; axis++) {
      count *= along.test(axis) ? counts[axis] : 1;
    }
    return count;
  }
}
