package io.benday.ir;

import io.benday.error.InvalidModelException;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A graph's nodes as the numbered tasks that the ordering algorithms work on. */
final class Tasks {
  private static final int CYCLE_NODES_NAMED = 8;

  /** A tie outweighs all tensors together, over this many positions. */
  private static final double TIE_REACH = 64;

  private record Tier(int stage, double priority) {}

  private static final Comparator<Tier> EARLIER_FIRST =
      Comparator.comparingInt(Tier::stage).thenComparingDouble(tier -> 0 - tier.priority);

  final Precedence rules;

  private final Graph graph;
  private final List<Node> nodes;
  private final int[] numbersBySerial;

  Tasks(Graph graph) {
    this.graph = graph;
    nodes = graph.nodes();
    numbersBySerial = new int[nodes.isEmpty() ? 0 : nodes.getLast().serial + 1];
    for (int number = 0; number < nodes.size(); number++) {
      numbersBySerial[nodes.get(number).serial] = number;
    }
    int[][] earlier = new int[nodes.size()][];
    Arrays.setAll(earlier, number -> waitedFor(nodes.get(number)));
    rules = new Precedence(earlier);
  }

  private int[] waitedFor(Node node) {
    int[] earlier = new int[node.operands.size() + node.orderedAfter.size()];
    int count = 0;
    for (Value read : node.operands) {
      if (read != null && read.producer != null) {
        earlier[count++] = numberOf(read.producer);
      }
    }
    for (Node constrained : node.orderedAfter) {
      earlier[count++] = numberOf(constrained);
    }
    return count == earlier.length ? earlier : Arrays.copyOf(earlier, count);
  }

  private int numberOf(Node node) {
    return numbersBySerial[node.serial];
  }

  List<Node> nodesIn(int[] order) {
    return Arrays.stream(order).mapToObj(nodes::get).toList();
  }

  /** Returns the order that follows the tiers and then the graph's own list. */
  int[] validOrder(int[] tiers) {
    int[] order = rules.order(tiers);
    if (order.length < nodes.size()) {
      throw new InvalidModelException(
          rules.cycle(order).stream()
              .limit(CYCLE_NODES_NAMED)
              .map(number -> nodes.get(number).toString())
              .collect(Collectors.joining(", ", "the graph has a cycle, through ", "")));
    }
    return order;
  }

  double[] ownPriorities() {
    return nodes.stream().mapToDouble(node -> node.settings().priority()).toArray();
  }

  /** A node is as urgent as the most urgent one that waits for it, less its own reluctance. */
  double[] pulledPriorities(int[] validOrder) {
    double[] priorities = ownPriorities();
    for (int position = validOrder.length - 1; position >= 0; position--) {
      int task = validOrder[position];
      double pull = 0;
      for (int later : rules.later[task]) {
        pull = Math.max(pull, priorities[later]);
      }
      priorities[task] =
          priorities[task] < 0 ? priorities[task] + pull : Math.max(priorities[task], pull);
    }
    return priorities;
  }

  /** Numbers the pairs of pipeline stage and priority from 0, in the order that they should run. */
  int[] tiers(double[] priorities) {
    int[] tiers = new int[nodes.size()];
    if (graph.isPipelined() || Arrays.stream(priorities).anyMatch(priority -> priority != 0)) {
      Tier[] pairs = new Tier[nodes.size()];
      Arrays.setAll(pairs, task -> new Tier(stageOf(nodes.get(task)), priorities[task]));
      Map<Tier, Integer> numbers = new TreeMap<>(EARLIER_FIRST);
      Arrays.stream(pairs).forEach(pair -> numbers.put(pair, 0));
      int next = 0;
      for (Map.Entry<Tier, Integer> entry : numbers.entrySet()) {
        entry.setValue(next++);
      }
      Arrays.setAll(tiers, task -> Objects.requireNonNull(numbers.get(pairs[task])));
    }
    return tiers;
  }

  private int stageOf(Node node) {
    return graph.isPipelined() ? node.settings().stage().orElse(0) : 0;
  }

  /**
   * Gives each input and result an allocation, which in-place nodes pass on. Weights have none, and
   * nor have their updates, which take their place. A tie is a very heavy allocation.
   */
  Liveness liveness(int[] validOrder) {
    Liveness.Builder builder = new Liveness.Builder(nodes.size());
    Map<Value, Integer> allocations = HashMap.newHashMap(nodes.size());
    int weightless = builder.allocate(0, Liveness.NOBODY);
    builder.keep(weightless);
    graph.updates().forEach(update -> allocations.put(update.value(), weightless));
    double total = 1;
    for (Value input : graph.inputs()) {
      allocations.put(input, builder.allocate(bytesOf(input), Liveness.NOBODY));
      total += bytesOf(input);
    }
    for (int task : validOrder) {
      Node node = nodes.get(task);
      Value reused = reusedBy(node);
      for (Value output : node.outputs) {
        if (!allocations.containsKey(output)) {
          allocations.put(
              output,
              reused == null
                  ? builder.allocate(bytesOf(output), task)
                  : allocations.getOrDefault(reused, weightless));
          total += bytesOf(output);
        }
      }
    }
    graph
        .outputs()
        .forEach(output -> builder.keep(allocations.getOrDefault(output.value(), weightless)));
    for (int task = 0; task < nodes.size(); task++) {
      Node node = nodes.get(task);
      int[] reads = new int[node.operands.size() + node.orderedAfter.size()];
      Arrays.fill(reads, weightless);
      int count = 0;
      for (Value read : node.operands) {
        reads[count++] = allocations.getOrDefault(read, weightless);
      }
      for (Node earlier : node.orderedAfter) {
        if (earlier.isTiedBefore(node)) {
          reads[count++] = builder.allocate(TIE_REACH * total, numberOf(earlier));
        }
      }
      builder.setReads(task, reads);
    }
    return builder.build();
  }

  /** Returns the one input whose memory all of a node's results lie in, if there is one. */
  private static @Nullable Value reusedBy(Node node) {
    InPlace form = node.settings().inPlace().orElse(null);
    int input = form == null ? -1 : form.overwritten().orElse(0);
    if (form == null || input < 0 || !node.hasInput(input)) {
      return null;
    }
    boolean fits =
        form.overwritten().isPresent()
            ? node.outputs.size() == 1
            : node.outputs.stream().allMatch(out -> bytesOf(out) <= bytesOf(node.input(input)));
    return fits ? node.input(input) : null;
  }

  /** A size that only a run will tell counts as next to nothing. */
  private static double bytesOf(Value value) {
    return value.type() instanceof TensorType type && type.isStatic() ? type.byteSize() : 1;
  }
}
