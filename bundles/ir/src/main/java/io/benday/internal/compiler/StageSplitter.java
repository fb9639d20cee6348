package io.benday.internal.compiler;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the graphs of a pipeline's stages. */
final class StageSplitter {
  private final Graph whole;
  private final Placement placement;
  private final List<Part> parts;
  private final Set<Value> changingState = new HashSet<>();

  StageSplitter(Graph whole) {
    this.whole = whole;
    this.placement = new Placement(whole);
    this.parts = IntStream.range(0, PipelineStage.count(whole)).mapToObj(Part::new).toList();
    whole.updates().stream()
        .map(Graph.Update::target)
        .filter(target -> target.kind() == Value.Kind.STATE)
        .forEach(changingState::add);
  }

  List<PipelineStage> split(List<Node> schedule) {
    schedule.forEach(node -> partOf(node).add(node));
    whole.outputs().forEach(output -> partOf(output.value()).export(output.value()));
    for (Graph.Update update : whole.updates()) {
      Part part = partOf(update.value().producer().isPresent() ? update.value() : update.target());
      part.graph.addUpdate(part.twinOf(update.target()), part.twinOf(update.value()));
    }
    return parts.stream().map(Part::finish).toList();
  }

  private Part partOf(Node node) {
    return parts.get(Placement.Site.of(node).stage());
  }

  private Part partOf(Value value) {
    return value
        .producer()
        .map(this::partOf)
        .orElseGet(() -> parts.get(placement.homeOf(value).map(Placement.Site::stage).orElse(0)));
  }

  private final class Part {
    private final int stage;
    private final Graph graph = new Graph();
    private final Map<Node, Node> twins = new LinkedHashMap<>();
    private final List<Value> arguments = new ArrayList<>();
    private final Set<Value> results = new LinkedHashSet<>();

    Part(int stage) {
      this.stage = stage;
    }

    /** A restore takes its entry alone, since the value that was stashed is another stage's. */
    void add(Node node) {
      boolean restores = node.is(Placement.RESTORE);
      List<@Nullable Value> inputs =
          new ArrayList<>(restores ? node.inputs().subList(0, 1) : node.inputs());
      inputs.replaceAll(input -> input == null ? null : twinOf(input));
      Attributes attributes =
          node.is(Placement.STASH)
              ? node.attributes().with(Placement.RING_SIZE, 1)
              : node.attributes();
      List<String> names = node.outputs().stream().map(Value::name).toList();
      Node twin = graph.addNode(node.op(), attributes, inputs, names);
      node.captures().forEach(capture -> twin.addCapture(twinOf(capture)));
      twin.setName(node.name());
      twin.setSettings(restores ? node.settings().withoutInPlace() : node.settings());
      node.outputs().forEach(output -> graph.value(output.name()).setType(typeInStage(output)));
      for (Node earlier : node.orderedAfter()) {
        Optional.ofNullable(twins.get(earlier)).ifPresent(before -> graph.constrain(before, twin));
      }
      twins.put(node, twin);
    }

    void export(Value value) {
      if (results.add(value)) {
        graph.addOutput(twinOf(value));
      }
    }

    Value twinOf(Value value) {
      return graph.findValue(value.name()).orElseGet(() -> bringIn(value));
    }

    private Value bringIn(Value value) {
      String name = value.name();
      return switch (value.kind()) {
        case CONSTANT -> graph.addConstant(name, value.initializer().orElseThrow());
        case VARIABLE -> graph.addVariable(name, value.initializer().orElseThrow());
        case STATE -> {
          if (changingState.contains(value) && partOf(value).stage != stage) {
            throw unreachable(value, "only the stage that updates state may use it");
          }
          yield graph.addState(name, value.initializer().orElseThrow());
        }
        case INPUT, CAPTURE, RESULT -> {
          value.producer().ifPresent(producer -> fetch(value, producer));
          arguments.add(value);
          yield graph.addInput(name, typeInStage(value));
        }
      };
    }

    private void fetch(Value value, Node producer) {
      Part source = partOf(producer);
      int distance = stage - source.stage;
      if (distance < 0) {
        throw unreachable(value, "stages may not decrease along an edge");
      }
      if (producer.is(Placement.STASH)) {
        if (value.shape().dim(0) <= distance) {
          throw unreachable(value, "its ring needs " + (distance + 1) + " entries");
        }
      } else if (!producer.is(Placement.IPU_COPY) || distance > 1) {
        throw unreachable(
            value,
            "it needs a Stash, or an IpuCopy in each stage on its way; the transforms that add"
                + " those must be installed and switched on");
      }
      source.export(value);
    }

    private InvalidModelException unreachable(Value value, String why) {
      return new InvalidModelException(
          "%s of pipeline stage %d cannot reach stage %d: %s"
              .formatted(value, partOf(value).stage, stage, why));
    }

    PipelineStage finish() {
      return new PipelineStage(
          graph, List.copyOf(twins.values()), List.copyOf(arguments), List.copyOf(results));
    }
  }

  private static ValueType typeInStage(Value value) {
    return value.producer().filter(node -> node.is(Placement.STASH)).isPresent()
        ? value.tensorType().withShape(value.shape().withDim(0, 1))
        : value.type();
  }
}
