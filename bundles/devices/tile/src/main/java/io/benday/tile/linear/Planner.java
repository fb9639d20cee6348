package io.benday.tile.linear;

import io.benday.tile.TileGraph;
import io.benday.tile.linear.Estimator.Estimate;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/**
 * Searches for the split of a contraction that takes the fewest cycles within a memory limit.
 *
 * <p>Splits over tiles are found by descent: tiles are moved from one axis to another for as long
 * as that helps, starting once from each axis. While none fits, one axis gets more serial steps.
 */
public final class Planner {
  /** Each step has its own exchange code, so more steps than this stop saving memory. */
  private static final int MOST_STEPS = 256;

  /** A run is a message, which costs code and simulation time, so near ties go to long runs. */
  private static final int CYCLES_PER_RUN = 2;

  /** Counts of tiles that divide no axis evenly are tried this far apart. */
  private static final double LADDER = 1.1;

  private record Request(Contraction sum, long limit) {}

  private static final Map<TileGraph, Map<Request, Partition>> PLANS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Request request;
  private final int tileCount;
  private final long[] sizes;
  private final Estimator estimator;
  private final Comparator<Partition> bestFirst;

  private Planner(TileGraph graph, Request request) {
    this.request = request;
    tileCount = graph.tileCount();
    sizes = request.sum.sizes();
    estimator = new Estimator(graph.target(), tileCount, request.sum);
    bestFirst =
        Comparator.comparingLong(this::excess)
            .thenComparingLong(plan -> plan.cycles() + CYCLES_PER_RUN * plan.estimate.runs())
            .thenComparingInt(Partition::tileCount);
  }

  /**
   * Returns the best split that was found, or if none fits the one that comes nearest.
   *
   * @param availableMemory the share of a tile that buffers and partial sums may take
   */
  public static Partition plan(TileGraph graph, Contraction sum, double availableMemory) {
    long limit = (long) (availableMemory * graph.target().bytesPerTile());
    return PLANS
        .computeIfAbsent(graph, _ -> new HashMap<>())
        .computeIfAbsent(new Request(sum, limit), request -> new Planner(graph, request).search());
  }

  private Partition search() {
    Partition best = overTiles(ones());
    while (excess(best) > 0) {
      Partition from = best;
      Optional<Partition> smaller =
          IntStream.range(0, sizes.length)
              .mapToObj(axis -> withMoreSteps(from, axis))
              .flatMap(Optional::stream)
              .min(bestFirst);
      if (smaller.isEmpty()) {
        break;
      }
      best = smaller.get();
    }
    return best;
  }

  /** Gives an axis as few more steps as save memory. */
  private Optional<Partition> withMoreSteps(Partition from, int axis) {
    int[] steps = from.steps.clone();
    long most = Math.min(sizes[axis], MOST_STEPS / (from.stepCount() / steps[axis]));
    while (steps[axis] < most) {
      steps[axis] = (int) Math.min(most, steps[axis] + Math.max(1, steps[axis] / 2));
      Partition plan = overTiles(steps.clone());
      if (plan.temporaryBytes() < from.temporaryBytes()) {
        return Optional.of(plan);
      }
    }
    return Optional.empty();
  }

  private Partition overTiles(int[] steps) {
    int[] most = new int[sizes.length];
    Arrays.setAll(most, axis -> Math.clamp(sizes[axis] / steps[axis], 1, tileCount));
    int[] axes = IntStream.range(0, sizes.length).filter(axis -> most[axis] > 1).toArray();
    int[][] choices = new int[sizes.length][];
    Arrays.setAll(choices, axis -> choices(Math.ceilDiv(sizes[axis], steps[axis]), most[axis]));
    Partition best = evaluate(ones(), steps);
    for (int start : axes) {
      int[] tiles = ones();
      tiles[start] = most[start];
      best = better(best, descend(evaluate(tiles, steps), axes, choices));
    }
    return best;
  }

  private Partition descend(Partition start, int[] axes, int[][] choices) {
    Partition best = start;
    Partition before;
    do {
      before = best;
      for (int chosen : axes) {
        for (int filled : axes) {
          best = trade(best, chosen, filled, choices);
        }
      }
    } while (bestFirst.compare(best, before) < 0);
    return best;
  }

  /** Tries each count of tiles for one axis, and gives another axis all that then remain. */
  private Partition trade(Partition from, int chosen, int filled, int[][] choices) {
    int others =
        from.tileCount() / from.tiles[chosen] / (chosen == filled ? 1 : from.tiles[filled]);
    Partition best = from;
    for (int count : choices[chosen]) {
      if (count * others > tileCount) {
        break;
      }
      int[] tiles = from.tiles.clone();
      int found = Arrays.binarySearch(choices[filled], tileCount / others / count);
      tiles[filled] = choices[filled][found >= 0 ? found : -found - 2];
      tiles[chosen] = count;
      best = better(best, evaluate(tiles, from.steps));
    }
    return best;
  }

  /** Returns the counts of tiles worth trying for an axis, in rising order. */
  private static int[] choices(long size, int most) {
    IntStream.Builder choices = IntStream.builder().add(1);
    int last = 1;
    for (int count = 2; count <= most; count++) {
      long block = Math.ceilDiv(size, count);
      boolean shrinks = block < Math.ceilDiv(size, count - 1);
      boolean isSmallest = block == Math.ceilDiv(size, most);
      if (shrinks && (size % count == 0 || isSmallest || count >= last * LADDER)) {
        choices.add(count);
        last = count;
      }
    }
    return choices.build().toArray();
  }

  private Partition evaluate(int[] tiles, int[] steps) {
    Estimate estimate = estimator.of(tiles, steps);
    return new Partition(sizes, tiles, steps, estimate);
  }

  private Partition better(Partition held, Partition other) {
    return bestFirst.compare(other, held) < 0 ? other : held;
  }

  private long excess(Partition plan) {
    return Math.max(0, plan.temporaryBytes() - request.limit);
  }

  private int[] ones() {
    int[] ones = new int[sizes.length];
    Arrays.fill(ones, 1);
    return ones;
  }
}
