package io.benday.transforms.batchserialise;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Decides which nodes run in slices, in what way, and in which round. It changes nothing. */
final class Division {
  private final List<Node> schedule;
  private final Ways ways;
  private final Map<Node, Way> chosen = new HashMap<>();

  /** Where the batch lies in a value, whether that is made in slices or whole. */
  private final Map<Value, Integer> batchAxes = new HashMap<>();

  private final Map<Node, Integer> roundsLeft = new HashMap<>();

  Division(Graph graph, Batch batch, Ways ways) {
    this.schedule = Scheduler.quickSchedule(graph);
    this.ways = ways;
    graph.inputs().stream().filter(batch::isFedThrough).forEach(input -> batchAxes.put(input, 0));
    schedule.forEach(this::followBatch);
    for (Node node : schedule.reversed()) {
      followReaders(node);
      countRounds(node);
    }
  }

  /** Returns the nodes that run in slices, in an order that can run. */
  List<Node> sliced() {
    return schedule.stream().filter(chosen::containsKey).toList();
  }

  Way way(Node node) {
    return Objects.requireNonNull(chosen.get(node));
  }

  /**
   * Returns how often, at most, the batch is joined and cut again after a node. The slices take
   * turns once between each two such places.
   */
  int roundsLeft(Node node) {
    return roundsLeft.getOrDefault(node, 0);
  }

  /** Returns the axis along which a value is made in slices; or no axis, if it is made whole. */
  int madeAlong(Value value) {
    return value
        .producer()
        .filter(chosen::containsKey)
        .map(node -> way(node).outputs().get(node.outputs().indexOf(value)))
        .orElse(Way.WHOLE);
  }

  /** Returns whether a reader takes a value's slices just as they are made. */
  boolean takesSlices(Value value, Value.Use use) {
    return Way.isAxis(readAlong(use)) && readAlong(use) == madeAlong(value);
  }

  private int readAlong(Value.Use use) {
    return chosen.containsKey(use.node()) ? way(use.node()).inputs().get(use.index()) : Way.WHOLE;
  }

  private void followBatch(Node node) {
    Value rows = node.reads().stream().filter(batchAxes::containsKey).findFirst().orElse(null);
    if (rows == null) {
      return;
    }
    Way way =
        ways.of(node).stream()
            .filter(each -> merit(node, each) > 0)
            .max(Comparator.comparingDouble(each -> merit(node, each)))
            .orElse(null);
    if (way != null) {
      chosen.put(node, way);
    }
    for (int index = 0; index < node.outputs().size(); index++) {
      Value output = node.output(index);
      if (way != null && Way.isAxis(way.outputs().get(index))) {
        batchAxes.put(output, way.outputs().get(index));
      } else if (way == null && output.type().isStatic() && output.shape().equals(rows.shape())) {
        // The node mixes the rows, but leaves them in their place.
        batchAxes.put(output, batchAxes.getOrDefault(rows, 0));
      }
    }
  }

  /**
   * The best way cuts its operands where their batch lies, above all those that are cut already.
   */
  private double merit(Node node, Way way) {
    double merit = 0;
    for (int index = 0; index < node.inputCount(); index++) {
      if (node.hasInput(index)
          && way.inputs().get(index).equals(batchAxes.get(node.input(index)))) {
        Value input = node.input(index);
        merit += Way.isAxis(madeAlong(input)) ? 1.0 + input.shape().size() : 1.0 / (index + 1);
      }
    }
    return merit;
  }

  /**
   * What is as large as the batch but comes from no input, as a dropout mask does, is made in
   * slices too if it is only read in slices.
   */
  private void followReaders(Node node) {
    if (chosen.containsKey(node) || node.outputs().size() != 1 || node.output(0).isExported()) {
      return;
    }
    List<Integer> wanted = node.output(0).uses().stream().map(this::readAlong).distinct().toList();
    if (wanted.size() == 1 && Way.isAxis(wanted.getFirst())) {
      ways.of(node).stream()
          .filter(way -> way.outputs().equals(wanted))
          .findFirst()
          .ifPresent(way -> chosen.put(node, way));
    }
  }

  private void countRounds(Node node) {
    int rounds = 0;
    for (Value output : node.outputs()) {
      for (Value.Use use : output.uses()) {
        boolean isCutAgain = chosen.containsKey(use.node()) && !takesSlices(output, use);
        rounds = Math.max(rounds, roundsLeft(use.node()) + (isCutAgain ? 1 : 0));
      }
    }
    roundsLeft.put(node, rounds);
  }
}
