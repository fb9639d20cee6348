package io.benday.transforms.autodiff;

import io.benday.internal.compiler.GradientFlow;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The part of a graph that needs differentiating: what lies on a path from a wanted value to the
 * loss. Frozen layers and the work on inputs are outside it.
 *
 * @param wanted the variables and anchored values, by the name that their gradient is given under
 * @param nodes in an order that can run
 */
record ActiveRegion(Value loss, Map<String, Value> wanted, List<Node> nodes, Set<Value> values) {

  static ActiveRegion of(Compilation compilation, TrainingGoal goal) {
    Graph graph = compilation.graph();
    Map<String, Value> wanted = new LinkedHashMap<>();
    graph.sources(Value.Kind.VARIABLE).forEach(variable -> wanted.put(variable.name(), variable));
    new TreeSet<>(goal.anchoredGradients()).forEach(name -> wanted.put(name, find(graph, name)));

    return between(compilation.ops(), graph, wanted, List.of(find(graph, goal.loss())));
  }

  /** Returns the region that leads from the wanted values to any result. The first is its loss. */
  static ActiveRegion between(
      OpCatalog ops, Graph graph, Map<String, Value> wanted, List<Value> results) {

    Set<Value> reachLoss = GradientFlow.reaching(ops, results);
    Set<Value> values = new HashSet<>(wanted.values());
    List<Node> nodes = new ArrayList<>();
    for (Node node : Scheduler.quickSchedule(graph)) {
      if (node.outputs().stream().anyMatch(reachLoss::contains)
          && GradientFlow.differentiableReads(ops, node).stream().anyMatch(values::contains)) {
        nodes.add(node);
        values.addAll(node.outputs());
      }
    }
    return new ActiveRegion(results.getFirst(), wanted, nodes, values);
  }

  /** Passes may have put another value behind an output's name. */
  private static Value find(Graph graph, String name) {
    return graph.findOutput(name).map(Graph.Output::value).orElseGet(() -> graph.value(name));
  }
}
