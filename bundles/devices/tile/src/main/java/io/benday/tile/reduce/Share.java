package io.benday.tile.reduce;

import io.benday.tile.Indices;
import io.benday.tile.TileTensor;
import java.util.Arrays;
import java.util.List;

/**
 * One tile's part in a stage of a reduction.
 *
 * @param lanes the lanes that it has elements of, in rising order. It gives one result for each
 * @param slots for each element of the inputs, the position of its lane in {@code lanes}
 */
record Share(int tile, List<TileTensor> inputs, Indices lanes, Indices slots) {
  /** Takes the lane of each element of the inputs. */
  static Share of(int tile, List<TileTensor> inputs, Indices laneOfElement) {
    long[] numbers = laneOfElement.toArray();
    long[] sorted = numbers.clone();
    Arrays.sort(sorted);
    Indices.Builder lanes = new Indices.Builder();
    int distinct = 0;
    for (long lane : sorted) {
      if (distinct == 0 || sorted[distinct - 1] != lane) {
        sorted[distinct++] = lane;
        lanes.add(lane);
      }
    }
    Indices.Builder slots = new Indices.Builder();
    for (long lane : numbers) {
      slots.add(Arrays.binarySearch(sorted, 0, distinct, lane));
    }
    return new Share(tile, inputs, lanes.build(), slots.build());
  }

  static long results(List<Share> shares) {
    return shares.stream().mapToLong(share -> share.lanes.size()).sum();
  }
}
