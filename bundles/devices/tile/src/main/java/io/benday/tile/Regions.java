package io.benday.tile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the order in which a tensor's elements lie in each tile's memory. */
final class Regions {
  /** Elements that are neighbours both in memory and in the tensor. */
  private record Stretch(int tile, int variable, int offset, int count, long position) {}

  private static final Comparator<Stretch> MEMORY_ORDER =
      Comparator.comparingInt(Stretch::tile)
          .thenComparingInt(Stretch::variable)
          .thenComparingInt(Stretch::offset);

  private final List<Stretch> stretches = new ArrayList<>();
  private long position;

  private Regions() {}

  /**
   * Returns for each of the target's tiles that has any its regions, as positions in the tensor.
   */
  static SortedMap<Integer, List<Indices>> of(TileTensor tensor) {
    Regions regions = new Regions();
    new Access(tensor).forEachPiece(regions::add);
    return regions.joined();
  }

  private void add(Variable variable, int chunk, int offset, int count, int step) {
    int tile = variable.mapping().chunkTiles[chunk];
    int run = step == 1 ? count : 1;
    for (int done = 0; done < count; done += run, position += run) {
      stretches.add(new Stretch(tile, variable.number, offset + done * step, run, position));
    }
  }

  private SortedMap<Integer, List<Indices>> joined() {
    stretches.sort(MEMORY_ORDER);
    SortedMap<Integer, List<Indices>> byTile = new TreeMap<>();
    Indices.Builder region = new Indices.Builder();
    for (int index = 0; index < stretches.size(); index++) {
      Stretch stretch = stretches.get(index);
      region.add(stretch.position, stretch.count, 1);
      if (index + 1 == stretches.size() || !adjoin(stretch, stretches.get(index + 1))) {
        byTile.computeIfAbsent(stretch.tile, _ -> new ArrayList<>()).add(region.build());
        region = new Indices.Builder();
      }
    }
    return byTile;
  }

  private static boolean adjoin(Stretch first, Stretch second) {
    return first.tile == second.tile
        && first.variable == second.variable
        && first.offset + first.count == second.offset;
  }

  /** Returns where each of the numbers from 0 stands in a list that holds each once. */
  static Indices inverse(Indices permutation) {
    record Run(long number, long count, long place) {}
    List<Run> runs = new ArrayList<>();
    permutation.forEachRun(
        (first, count, step) -> {
          long place = runs.isEmpty() ? 0 : runs.getLast().place + runs.getLast().count;
          long run = step == 1 ? count : 1;
          for (long done = 0; done < count; done += run) {
            runs.add(new Run(first + done * step, run, place + done));
          }
        });
    runs.sort(Comparator.comparingLong(Run::number));
    Indices.Builder places = new Indices.Builder();
    runs.forEach(run -> places.add(run.place, run.count, 1));
    return places.build();
  }
}
