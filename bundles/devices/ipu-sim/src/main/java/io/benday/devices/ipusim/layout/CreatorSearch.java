package io.benday.devices.ipusim.layout;

import io.benday.internal.compiler.ElementMaps;
import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tile.lowering.TileKernel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** Finds the kernels that would lay a tensor out, by following it through the ops that unwind. */
final class CreatorSearch {
  /**
   * How many readers one search looks at, nearest first. Without a limit, each operand of a long
   * element-wise chain would walk all the rest of it.
   */
  private static final int MOST_READERS = 256;

  /** A value that the tensor gets to. Paths that rearrange it alike count as one. */
  private record Arrival(Value value, Route route) {}

  private final OpCatalog ops;
  private final Kernels kernels;

  /** For each update, the weight or state that it is written to. */
  private final Map<Value, Value> targets = new HashMap<>();

  /** The nodes whose shapes are known; no layout passes through the others. */
  private final Map<Node, Integer> placesInSchedule = new HashMap<>();

  // A node with thousands of inputs is asked once, and not for each of them.
  private final Map<Node, List<ElementMap>> placements = new HashMap<>();
  private final Map<Node, Map<Integer, Integer>> loadedOutputs = new HashMap<>();

  CreatorSearch(Kernels kernels, List<Node> schedule, List<Graph.Update> updates) {
    this.ops = kernels.ops();
    this.kernels = kernels;
    updates.forEach(update -> targets.put(update.value(), update.target()));
    schedule.stream()
        .filter(node -> !node.isDynamic())
        .forEach(node -> placesInSchedule.put(node, placesInSchedule.size()));
  }

  /** Returns the candidates, best first. */
  List<Candidate> from(Value tensor) {
    List<Candidate> candidates = new ArrayList<>();
    Set<Arrival> seen = new HashSet<>();
    Queue<Arrival> pending = new ArrayDeque<>();
    pending.add(new Arrival(tensor, new Route(tensor.shape().size())));
    for (int readers = 0; readers < MOST_READERS && !pending.isEmpty(); ) {
      Arrival arrival = pending.remove();
      // This is how an optimizer's state comes to lie with its weight.
      Value target = targets.get(arrival.value);
      if (target != null && seen.add(new Arrival(target, arrival.route))) {
        pending.add(new Arrival(target, arrival.route));
      }
      for (Value.Use use : arrival.value.uses()) {
        if (readers++ >= MOST_READERS) {
          break;
        }
        Integer place = placesInSchedule.get(use.node());
        if (place != null && use.index() < use.node().inputCount()) {
          Optional<TileKernel> kernel = kernels.kernelFor(use.node());
          kernel
              .filter(found -> creates(found, use))
              .ifPresent(
                  found ->
                      candidates.add(
                          new Candidate(
                              found,
                              kernels.blaming(found, use.node(), found::creatorPriority),
                              use,
                              arrival.route,
                              place)));
          onward(use, kernel, arrival.route).stream()
              .filter(next -> next.value.shape().size() > 0 && seen.add(next))
              .forEach(pending::add);
        }
      }
    }
    candidates.sort(Candidate.BEST_FIRST);
    return candidates;
  }

  /** Returns the results of a reader whose layouts can be mapped back to what it reads. */
  private List<Arrival> onward(Value.Use use, Optional<TileKernel> kernel, Route route) {
    Node node = use.node();
    if (node.is(Placement.IPU_COPY)) {
      return List.of(new Arrival(node.output(use.index()), route));
    } else if (Transfer.isExchange(node)) {
      Integer output = loadedOutputs.computeIfAbsent(node, CreatorSearch::loads).get(use.index());
      return output == null ? List.of() : List.of(new Arrival(node.output(output), route));
    } else if (kernel.isPresent() && unwinds(kernel.get(), use)) {
      return List.of(new Arrival(node.output(0), route));
    }
    return switch (ops.definition(node)) {
      case View _ when use.index() == 0 -> throughView(node, route);
      case Assembly _ -> throughAssembly(use, route);
      default -> List.of();
    };
  }

  /** Returns for each input that a load takes its data or its type from the output it fills. */
  private static Map<Integer, Integer> loads(Node node) {
    Map<Integer, Integer> outputs = new HashMap<>();
    for (Transfer transfer : Transfer.of(node)) {
      if (transfer.kind() == Transfer.Kind.HOST_LOAD
          || transfer.kind() == Transfer.Kind.REMOTE_LOAD) {
        outputs.put(transfer.input(), transfer.output());
      }
    }
    return outputs;
  }

  private boolean creates(TileKernel kernel, Value.Use use) {
    return kernels.blaming(
        kernel, use.node(), () -> kernel.createsInput(Operands.of(use.node()), use.index()));
  }

  private boolean unwinds(TileKernel kernel, Value.Use use) {
    Node node = use.node();
    Operands operands = Operands.of(node);
    return !node.outputs().isEmpty()
        && node.output(0).shape().equals(operands.shape(use.index()))
        && (ops.isElementwise(node)
            || kernels.blaming(kernel, node, () -> kernel.unwinds(operands, use.index())));
  }

  private List<Arrival> throughView(Node node, Route route) {
    List<ElementMap> maps = ElementMaps.ofView(ops, node);
    List<Arrival> results = new ArrayList<>();
    for (int output = 0; output < Math.min(maps.size(), MOST_READERS); output++) {
      ElementMap map = maps.get(output);
      results.add(
          new Arrival(node.output(output), route.throughView(map, node.input(0).shape().size())));
    }
    return results;
  }

  private List<Arrival> throughAssembly(Value.Use use, Route route) {
    List<ElementMap> maps =
        placements.computeIfAbsent(use.node(), node -> ElementMaps.ofAssembly(ops, node));
    if (use.index() >= maps.size()) {
      return List.of();
    }
    Value whole = use.node().output(0);
    return List.of(
        new Arrival(whole, route.throughAssembly(maps.get(use.index()), whole.shape().size())));
  }
}
