package io.benday.devices.ipusim.layout;

import io.benday.tensor.TensorType;
import io.benday.tile.Indices;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** One tensor's layout, put together from layouts that each have places for some of it. */
final class Patchwork {
  private static final long UNCLAIMED = -1;

  private final TileGraph graph;
  private final String name;
  private final TensorType type;
  private final List<TileTensor> patches = new ArrayList<>();

  /** For each element, its position in the patches laid end to end. */
  private final long[] places;

  private long patchesSize;
  private long position;
  private int unclaimed;

  Patchwork(TileGraph graph, String name, TensorType type) {
    this.graph = graph;
    this.name = name;
    this.type = type;
    unclaimed = Math.toIntExact(type.shape().size());
    places = new long[unclaimed];
    Arrays.fill(places, UNCLAIMED);
  }

  boolean isEmpty() {
    return patches.isEmpty();
  }

  boolean isComplete() {
    return unclaimed == 0;
  }

  /**
   * Gives the elements that have no place yet theirs in a layout, which is made only if any do.
   *
   * @param origins for each of the layout's elements, which of the tensor's it is
   */
  void claim(Indices origins, Supplier<TileTensor> layout) {
    int before = unclaimed;
    position = patchesSize;
    origins.forEachRun(this::claimRun);
    if (unclaimed < before) {
      TileTensor patch = layout.get();
      patches.add(
          (patch.dataType() == type.dataType()
                  ? patch
                  : graph.addClone(name, type.dataType(), patch))
              .flatten());
      patchesSize = position;
    }
  }

  private void claimRun(long first, long count, long step) {
    for (long done = 0; done < (step == 0 ? 1 : count); done++) {
      int element = (int) (first + done * step);
      if (element != Route.ELSEWHERE && places[element] == UNCLAIMED) {
        places[element] = position + done;
        unclaimed--;
      }
    }
    position += count;
  }

  /** Maps what is left linearly, and returns one variable with the tiles and order of the whole. */
  TileTensor finish() {
    if (!isComplete()) {
      TileTensor rest = graph.addVariable(name, type.dataType(), unclaimed);
      graph.mapLinearlyInTurn(rest);
      patches.add(rest);
    }
    Indices.Builder picked = new Indices.Builder();
    long nextOfRest = patchesSize;
    for (long place : places) {
      picked.add(place == UNCLAIMED ? nextOfRest++ : place);
    }
    TileTensor whole = TileTensor.concat(0, patches).select(picked.build());
    return graph.addClone(name, type.dataType(), whole).reshape(type.shape());
  }
}
