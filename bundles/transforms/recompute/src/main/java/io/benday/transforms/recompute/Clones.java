package io.benday.transforms.recompute;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Clones the dropped nodes that the backward pass needs, once each, and holds the clones back. */
final class Clones {
  private static final String PREFIX = "Recomputed___";

  private final ForwardPass forward;
  private final Graph graph;
  private final Map<Integer, BackwardClock> clocks = new HashMap<>();

  /** For each node that is to be cloned, when its results are first needed. Last node first. */
  private final LinkedHashMap<Node, Integer> dueTimes = new LinkedHashMap<>();

  private final Map<Value, Value> twins = new HashMap<>();

  /** For each cloned node, the time until which its clone waits, by itself or for its inputs. */
  private final Map<Node, Integer> heldUntil = new HashMap<>();

  private Clones(ForwardPass forward) {
    this.forward = forward;
    this.graph = forward.graph();
    forward.schedule().stream()
        .collect(Collectors.groupingBy(forward::stageOf))
        .forEach((stage, nodes) -> clocks.put(stage, new BackwardClock(nodes)));
  }

  static void add(ForwardPass forward, Predicate<Node> dropped) {
    Clones clones = new Clones(forward);
    forward.nodes().reversed().stream().filter(dropped).forEachOrdered(clones::findNeed);
    clones
        .dueTimes
        .reversed()
        .forEach((node, time) -> clones.holdBack(node, clones.add(node), time));
  }

  /** A node is needed as soon as a backward node or another clone needs one of its results. */
  private void findNeed(Node node) {
    BackwardClock clock = clocks.get(forward.backwardStageOf(node));
    for (Value output : node.outputs()) {
      for (Value.Use use : output.uses()) {
        Node reader = use.node();
        if (clock != null && readsClone(reader, node)) {
          dueTimes.merge(node, clock.dueTime(reader), Math::min);
        } else if (dueTimes.containsKey(reader) && inOneStage(node, reader)) {
          dueTimes.merge(node, dueTimes.get(reader), Math::min);
        }
      }
    }
  }

  /** What crosses from one forward stage to another is stashed anyway, and is read as it is. */
  private boolean inOneStage(Node node, Node other) {
    return forward.stageOf(node) == forward.stageOf(other);
  }

  private boolean readsClone(Node reader, Node node) {
    return reader.settings().role() == Role.BACKWARD
        && forward.stageOf(reader) == forward.backwardStageOf(node);
  }

  private Node add(Node node) {
    List<@Nullable Value> inputs = new ArrayList<>(node.inputs());
    inputs.replaceAll(input -> input == null ? null : operandFor(node, input));
    List<String> names =
        node.outputs().stream().map(output -> graph.freshName(PREFIX + output.name())).toList();
    Node clone = graph.addNode(node.op(), node.attributes(), inputs, names);
    node.captures().forEach(capture -> clone.addCapture(operandFor(node, capture)));
    clone.setName(node.name());
    Settings settings =
        node.settings()
            .placeFor(Role.RECOMPUTED)
            .withInPlacePreferences(node.settings().inPlacePreferences())
            .withExcludedPatterns(node.settings().excludedPatterns());
    clone.setSettings(
        graph.isPipelined() ? settings.withStage(forward.backwardStageOf(node)) : settings);
    for (int index = 0; index < names.size(); index++) {
      Value original = node.output(index);
      Value twin = clone.output(index);
      twin.setType(original.type());
      twins.put(original, twin);
      for (Value.Use use : List.copyOf(original.uses())) {
        if (readsClone(use.node(), node)) {
          use.node().setInput(use.index(), twin);
        }
      }
    }
    return clone;
  }

  private Value operandFor(Node node, Value read) {
    return read.producer().filter(producer -> inOneStage(producer, node)).isPresent()
        ? twins.getOrDefault(read, read)
        : read;
  }

  /**
   * A clone that goes on from other clones alone waits for those, and needs no constraint. Few
   * constraints leave the scheduler and the device's fusions the most room.
   */
  private void holdBack(Node node, Node clone, int dueTime) {
    int held = -1;
    boolean readsCheckpoint = false;
    for (Value read : node.reads()) {
      if (!operandFor(node, read).equals(read)) {
        held = Math.max(held, heldUntil.getOrDefault(read.producer().orElseThrow(), -1));
      } else {
        readsCheckpoint |= read.kind() == Value.Kind.RESULT || read.kind() == Value.Kind.INPUT;
      }
    }
    if (held < 0 || (readsCheckpoint && held < dueTime)) {
      waitUntil(clone, dueTime);
      held = dueTime;
    }
    heldUntil.put(node, held);
  }

  /** A gradient need not read the loss, so in the loss's stage the clock starts after that. */
  private void waitUntil(Node clone, int time) {
    int stage = forward.stageOf(clone);
    BackwardClock clock = Objects.requireNonNull(clocks.get(stage));
    Optional<Node> tick = clock.tickBefore(time);
    tick.ifPresent(before -> graph.constrain(before, clone));
    forward
        .loss()
        .filter(loss -> stage == forward.lossStage() && !clock.isLate(loss))
        .ifPresent(
            loss -> graph.constrain(loss, tick.flatMap(_ -> clock.tickBefore(1)).orElse(clone)));
  }
}
