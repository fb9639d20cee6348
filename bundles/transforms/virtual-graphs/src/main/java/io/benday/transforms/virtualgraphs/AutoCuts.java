package io.benday.transforms.virtualgraphs;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a forward graph, in its running order, into pieces of similar cost. A node costs the weights
 * and constants that it is first to read and, in training, the results that it keeps.
 */
final class AutoCuts {
  /** A cut that sends nothing is worth, against one that sends very much, this share of a piece. */
  private static final double WORTH_OF_A_NARROW_CUT = 0.5;

  /** The nodes that are cut. Those that no input reaches go with their first reader. */
  private final List<Node> line = new ArrayList<>();

  private final Map<Node, Integer> positions = new HashMap<>();

  /** These three are about a cut just before each position. */
  private final double[] costBefore;

  private final long[] crossingBytes;
  private final long[] partedWeights;

  private AutoCuts(Graph graph, boolean training) {
    List<Node> schedule = Scheduler.quickSchedule(graph);
    lineUp(schedule);
    costBefore = new double[line.size() + 1];
    crossingBytes = new long[line.size() + 1];
    partedWeights = new long[line.size() + 1];
    Map<Value, Value> updates = new HashMap<>();
    graph.updates().forEach(update -> updates.put(update.target(), update.value()));
    graph.sources().forEach(source -> addSource(source, updates.get(source)));
    boolean resultsCount = training || Arrays.stream(costBefore).allMatch(cost -> cost == 0);
    line.forEach(node -> addResults(node, resultsCount));
    for (int position = 1; position <= line.size(); position++) {
      costBefore[position] += costBefore[position - 1];
      crossingBytes[position] += crossingBytes[position - 1];
      partedWeights[position] += partedWeights[position - 1];
    }
  }

  /** Places the nodes on that many IPUs, or on fewer where there are too few places to cut. */
  static void place(Graph graph, int ipus, boolean training) {
    AutoCuts cuts = new AutoCuts(graph, training);
    int[] chosen = cuts.choose(ipus);
    cuts.positions.forEach(
        (node, position) -> {
          int found = Arrays.binarySearch(chosen, position);
          node.setSettings(node.settings().withIpu(found >= 0 ? found + 1 : -found - 1));
        });
  }

  private void lineUp(List<Node> schedule) {
    for (Node node : schedule) {
      if (!node.orderedAfter().isEmpty()
          || !node.orderedBefore().isEmpty()
          || node.reads().stream().anyMatch(value -> value.kind() == Value.Kind.INPUT)
          || Neighbours.producers(node).anyMatch(positions::containsKey)) {
        positions.put(node, line.size());
        line.add(node);
      }
    }
    for (Node node : schedule.reversed()) {
      if (!positions.containsKey(node)) {
        positionsOf(Neighbours.readers(node)).min().ifPresent(first -> positions.put(node, first));
      }
    }
  }

  private void addSource(Value source, @Nullable Value update) {
    IntSummaryStatistics reads = readsOf(source);
    if (reads.getCount() == 0) {
      return;
    }
    int first = reads.getMin();
    if (source.kind() == Value.Kind.INPUT) {
      addBetween(crossingBytes, first, reads.getMax(), bytes(source));
      return;
    }
    costBefore[first + 1] += (double) bytes(source);
    if (source.kind() == Value.Kind.VARIABLE) {
      addBetween(partedWeights, first, reads.getMax(), 1);
    } else if (update != null) {
      positionsOf(update.producer().stream())
          .forEach(written -> addBetween(partedWeights, first, written, 1));
    }
  }

  /** Every node costs a little, so that a graph of unknown sizes is cut by its count of nodes. */
  private void addResults(Node node, boolean resultsCount) {
    int position = Objects.requireNonNull(positions.get(node));
    costBefore[position + 1] += 1;
    for (Value result : node.outputs()) {
      costBefore[position + 1] += resultsCount ? (double) bytes(result) : 0;
      addBetween(crossingBytes, position, readsOf(result).getMax(), bytes(result));
    }
  }

  /** Returns the position at which each piece but the first starts. */
  private int[] choose(int ipus) {
    int[] allowed = IntStream.range(1, line.size()).filter(at -> partedWeights[at] == 0).toArray();
    int[] chosen = new int[Math.clamp(ipus - 1L, 0, allowed.length)];
    double usualBytes =
        1 + Arrays.stream(allowed).mapToLong(at -> crossingBytes[at]).average().orElse(0);
    double placed = 0;
    int next = 0;
    for (int cut = 0; cut < chosen.length; cut++) {
      int cutsLeft = chosen.length - cut;
      double share = (costBefore[line.size()] - placed) / (cutsLeft + 1);
      double bestScore = Double.POSITIVE_INFINITY;
      for (int index = next; index <= allowed.length - cutsLeft; index++) {
        int at = allowed[index];
        double excess = (costBefore[at] - placed - share) / share;
        if (excess > bestScore) {
          break;
        }
        double width = crossingBytes[at] / (crossingBytes[at] + usualBytes);
        double score = Math.abs(excess) + WORTH_OF_A_NARROW_CUT * width;
        if (score < bestScore) {
          bestScore = score;
          chosen[cut] = at;
          next = index + 1;
        }
      }
      placed = costBefore[chosen[cut]];
    }
    return chosen;
  }

  private IntSummaryStatistics readsOf(Value value) {
    return positionsOf(value.uses().stream().map(Value.Use::node)).summaryStatistics();
  }

  private IntStream positionsOf(Stream<Node> nodes) {
    return nodes.flatMap(node -> Stream.ofNullable(positions.get(node))).mapToInt(at -> at);
  }

  /** Adds to every cut that parts two positions, as differences that are summed up later. */
  private static void addBetween(long[] differences, int first, int last, long amount) {
    if (first < last) {
      differences[first + 1] += amount;
      differences[last + 1] -= amount;
    }
  }

  private static long bytes(Value value) {
    return value.type() instanceof TensorType type && type.isStatic() ? type.byteSize() : 0;
  }
}
