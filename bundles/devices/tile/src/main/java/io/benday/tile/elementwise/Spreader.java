package io.benday.tile.elementwise;

import io.benday.tensor.Tensor;
import io.benday.tile.ComputeSet;
import io.benday.tile.Indices;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiFunction;

/** Makes one op's compute set: each tile computes the results that it holds. */
final class Spreader {
  enum Writing {
    NEW,
    IN_PLACE,
    OVER
  }

  /** A tile's vertices, and the operand that they broadcast. */
  private record Choice(List<Job> jobs, int broadcast) {}

  private final TileGraph graph;
  private final Formula formula;
  private final TileTensor result;
  private final Writing writing;
  private final TilePlanner planner;
  private final List<TileTensor> operands = new ArrayList<>();
  private final List<MapVertex.Source> sources = new ArrayList<>();
  private final Map<Job, MapVertex> vertices = new HashMap<>();

  /** Whether this is a binary op with an operand of one element. */
  private final boolean hasScalar;

  /** The operands to look for patterns in, in the order to try them. */
  private final List<Integer> repeating = new ArrayList<>();

  Spreader(
      TileGraph graph,
      Formula formula,
      Shortcuts shortcuts,
      TileTensor result,
      Writing writing,
      List<TileTensor> given) {
    this.graph = graph;
    this.formula = formula;
    this.result = result;
    this.writing = writing;
    planner = new TilePlanner(graph.target(), formula, shortcuts.vectors());
    for (TileTensor operand : given) {
      Optional<Tensor> constant = operand.constantScalar();
      boolean isResult = writing == Writing.IN_PLACE && sources.isEmpty();
      sources.add(new MapVertex.Source(isResult, constant.orElse(null)));
      operands.add(
          constant.isPresent() || operand.size() == 1
              ? operand.flatten().slice(0, 0, 1)
              : operand.broadcast(result.shape()));
    }
    hasScalar = operands.size() == 2 && operands.stream().anyMatch(each -> each.size() == 1);
    if (shortcuts.analyses() && !hasScalar) {
      for (int index : shortcuts.commutes() ? List.of(1, 0) : List.of(1)) {
        if (operands.get(index).containsAliases()) {
          repeating.add(index);
        }
      }
    }
  }

  /** The broadcast vertices are used only if the whole step is quicker with them. */
  ComputeSet spread(String name, SortedMap<Integer, List<Indices>> regions) {
    ComputeSet plain = graph.addComputeSet(name);
    ComputeSet optimised = graph.addComputeSet(name);
    boolean differ = false;
    for (Map.Entry<Integer, List<Indices>> onTile : regions.entrySet()) {
      boolean gathers =
          writing == Writing.NEW || onTile.getValue().size() > TilePlanner.MOST_STRETCHES;
      TileShare share =
          new TileShare(onTile.getKey(), onTile.getValue(), gathers, result, operands);
      Choice usual =
          new Choice(
              hasScalar ? planner.oneScalar(share.regions()) : planner.fallback(share.regions()),
              TileShare.NO_OPERAND);
      connect(plain, share, usual);
      if (!repeating.isEmpty()) {
        Optional<Choice> shortcut = shortcut(share);
        differ |= shortcut.isPresent();
        connect(optimised, share, shortcut.orElse(usual));
      }
    }
    return differ && optimised.cost().cycles() < plain.cost().cycles() ? optimised : plain;
  }

  /** Returns the first kind of broadcast vertex that applies to any repeating operand. */
  private Optional<Choice> shortcut(TileShare share) {
    List<List<Pattern>> patterns = repeating.stream().map(share::patterns).toList();
    List<BiFunction<Integer, List<Pattern>, List<Job>>> kinds =
        List.of(
            (operand, found) ->
                planner.scalar(found, share.regions().size(), share.isOneElement(operand, found)),
            (_, found) -> planner.vectorInner(found),
            (_, found) -> planner.vectorOuter(found));
    for (BiFunction<Integer, List<Pattern>, List<Job>> kind : kinds) {
      for (int index = 0; index < repeating.size(); index++) {
        List<Job> jobs = kind.apply(repeating.get(index), patterns.get(index));
        if (!jobs.isEmpty()) {
          return Optional.of(new Choice(jobs, repeating.get(index)));
        }
      }
    }
    return Optional.empty();
  }

  private void connect(ComputeSet computeSet, TileShare share, Choice choice) {
    for (Job job : choice.jobs) {
      MapVertex vertex = vertices.computeIfAbsent(job, _ -> new MapVertex(job, formula, sources));
      share.connect(computeSet, vertex, choice.broadcast);
    }
  }
}
