package io.benday.tile;

import java.util.function.Function;

/** The kinds of {@link Program} that users need not name. */
final class Programs {
  private Programs() {}

  /** One step, which is made when all tile mappings are settled. */
  record Leaf(Function<TileGraph, Step> compiler) implements Program {
    Step compile(TileGraph graph) {
      Step step = compiler.apply(graph);
      step.footprint().seal();
      return step;
    }
  }

  record Repeat(long count, Program body) implements Program {}

  record Labelled(String label, Program body) implements Program {}
}
