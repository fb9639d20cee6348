package io.benday.transforms.replicate;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.pass.TrainingGoal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A micro-batch's graph as it was for one replica, from which the others' parts are copied. */
final class Original {
  private final Graph graph;
  private final List<Node> schedule;
  private final List<Value> inputs;
  private final List<Graph.Output> outputs;
  private final List<Graph.Update> accumulations;

  Original(Graph graph) {
    this.graph = graph;
    schedule = Scheduler.quickSchedule(graph);
    inputs = graph.inputs();
    outputs = graph.outputs();
    accumulations =
        graph.updates().stream()
            .filter(update -> update.target().name().startsWith(TrainingGoal.accumulatorName("")))
            .toList();
  }

  /**
   * Adds a replica's nodes, and returns them.
   *
   * @param position the replica's among those of the run, which names its inputs and outputs
   */
  List<Node> copyFor(Replica replica, int position) {
    Map<Value, Value> twins = new HashMap<>();
    for (Value input : inputs) {
      twins.put(input, graph.addInput(Replicas.nameOn(position, input.name()), input.type()));
    }
    for (Graph.Update update : accumulations) {
      Value state = update.target();
      String name = Replicas.nameOn(replica.number(), state.name());
      twins.put(state, graph.addState(name, state.initializer().orElseThrow()));
    }
    Map<Node, Node> copies = new LinkedHashMap<>();
    for (Node node : schedule) {
      Node copy = copy(node, twins, position);
      replica.take(copy);
      copies.put(node, copy);
    }
    copyOrder(copies);
    for (Graph.Output output : outputs) {
      graph.addOutput(
          Replicas.nameOn(position, output.name()),
          twins.getOrDefault(output.value(), output.value()),
          output.declaredType());
    }
    for (Graph.Update update : accumulations) {
      graph.addUpdate(
          Objects.requireNonNull(twins.get(update.target())),
          twins.getOrDefault(update.value(), update.value()));
    }
    return List.copyOf(copies.values());
  }

  /** Makes the original nodes a replica's. No copy can be made afterwards. */
  void handTo(Replica replica) {
    schedule.forEach(replica::take);
    for (Graph.Update update : accumulations) {
      graph.rename(update.target(), Replicas.nameOn(replica.number(), update.target().name()));
    }
  }

  private Node copy(Node node, Map<Value, Value> twins, int position) {
    List<@Nullable Value> reads = new ArrayList<>(node.inputs());
    reads.replaceAll(read -> read == null ? null : twins.getOrDefault(read, read));
    List<String> names =
        node.outputs().stream()
            .map(output -> graph.freshName(Replicas.nameOn(position, output.name())))
            .toList();
    Node copy = graph.addNode(node.op(), node.attributes(), reads, names);
    node.captures().forEach(capture -> copy.addCapture(twins.getOrDefault(capture, capture)));
    copy.setName(node.name());
    copy.setSettings(node.settings());
    for (int index = 0; index < names.size(); index++) {
      copy.output(index).setType(node.output(index).type());
      twins.put(node.output(index), copy.output(index));
    }
    return copy;
  }

  private void copyOrder(Map<Node, Node> copies) {
    copies.forEach(
        (node, copy) -> {
          for (Node later : node.orderedBefore()) {
            Node laterCopy = Objects.requireNonNull(copies.get(later));
            if (node.isTiedBefore(later)) {
              graph.tie(copy, laterCopy);
            } else {
              graph.constrain(copy, laterCopy);
            }
          }
        });
  }
}
