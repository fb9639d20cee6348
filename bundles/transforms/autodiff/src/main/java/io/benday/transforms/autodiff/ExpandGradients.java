package io.benday.transforms.autodiff;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Replaces each of ONNX's {@code Gradient} nodes by a backward pass. The node says at which values
 * to differentiate, so the forward nodes are copied onto those first; where they are the model's
 * own, the copies merge away later. Nodes name their values, so this precedes all other passes.
 */
@Component(service = Transform.class)
public final class ExpandGradients implements Transform {
  private static final OpId GRADIENT = new OpId("ai.onnx.preview.training", "Gradient", 1);

  @Override
  public String name() {
    return "ExpandGradients";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE);
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    List<Node> pending =
        new ArrayList<>(graph.nodes().stream().filter(node -> node.is(GRADIENT)).toList());
    while (!pending.isEmpty()) {
      // A second derivative waits for the first.
      Node next =
          pending.stream()
              .filter(node -> forwardNodes(graph, node).stream().noneMatch(pending::contains))
              .findFirst()
              .orElseThrow(
                  () ->
                      new InvalidModelException(
                          pending.getFirst() + ": its y depends on its own result"));
      expand(compilation, next);
      pending.remove(next);
      compilation.ops().inferTypes(graph);
    }
  }

  private static void expand(Compilation compilation, Node gradient) {
    Graph graph = compilation.graph();
    OpCatalog ops = compilation.ops();
    Emitter emitter = compilation.emitterFor(gradient);
    // Each gets a value of its own, so that one tensor can stand in for two.
    List<Value> points =
        gradient.reads().stream().map(input -> emitter.apply("Identity", input)).toList();
    List<Value> xs = points.subList(0, gradient.outputs().size());
    Value y = copyForward(compilation, gradient, points, emitter);

    Map<String, Value> wanted = new HashMap<>();
    xs.forEach(x -> wanted.put(x.name(), x));
    ActiveRegion region =
        SpellingOut.of(ops, graph, () -> ActiveRegion.between(ops, graph, wanted, List.of(y)));
    Gradients gradients = new Gradients();
    gradients.add(y, emitter.expandLike(emitter.scalarLike(y, 1), y), emitter);
    Autodiff.propagate(ops, graph, region, gradients);
    emitter.replace(
        gradient,
        xs.stream().map(x -> emitter.apply("Identity", gradients.orZeros(x, emitter))).toList());
  }

  /** Computes y again from the points, into an Identity that outlasts any decomposition. */
  private static Value copyForward(
      Compilation compilation, Node gradient, List<Value> points, Emitter emitter) {
    Graph graph = compilation.graph();
    List<Value> named = independents(graph, gradient);
    Map<Value, Value> twins = new HashMap<>();
    IntStream.range(0, named.size())
        .forEach(index -> twins.put(named.get(index), points.get(index)));
    for (Node node : forwardNodes(graph, gradient)) {
      if (node.reads().stream().noneMatch(twins::containsKey)) {
        continue;
      }
      if (!compilation.ops().isPure(node) || !node.subgraphs().isEmpty()) {
        throw new UnsupportedModelException(
            "%s: it cannot repeat %s, which is random, has side effects or holds a graph"
                .formatted(gradient, node));
      }
      List<@Nullable Value> inputs = new ArrayList<>(node.inputs());
      inputs.replaceAll(input -> twins.getOrDefault(input, input));
      List<Value> copies =
          emitter.op(node.op(), inputs).with(node.attributes()).outputs(node.outputs().size());
      for (int index = 0; index < copies.size(); index++) {
        twins.putIfAbsent(node.output(index), copies.get(index));
      }
    }
    Value y = dependent(graph, gradient);
    return emitter.apply("Identity", twins.getOrDefault(y, y));
  }

  /** Returns the nodes that compute y from the xs and zs, in an order that can run. */
  private static List<Node> forwardNodes(Graph graph, Node gradient) {
    List<Value> given = independents(graph, gradient);
    Set<Value> needed = new HashSet<>(Set.of(dependent(graph, gradient)));
    List<Node> nodes = new ArrayList<>();
    for (Node node : Scheduler.quickSchedule(graph).reversed()) {
      if (node.outputs().stream()
          .anyMatch(value -> needed.contains(value) && !given.contains(value))) {
        nodes.add(node);
        needed.addAll(node.reads());
      }
    }
    return nodes.reversed();
  }

  private static List<Value> independents(Graph graph, Node gradient) {
    return Stream.of("xs", "zs")
        .filter(gradient.attributes()::has)
        .flatMap(list -> gradient.attributes().getStrings(list).stream())
        .map(name -> named(graph, gradient, name))
        .toList();
  }

  private static Value dependent(Graph graph, Node gradient) {
    return named(graph, gradient, gradient.attributes().getString("y"));
  }

  private static Value named(Graph graph, Node gradient, String name) {
    return graph
        .findValue(name)
        .orElseThrow(
            () -> new InvalidModelException(gradient + ": the graph has no value '" + name + "'"));
  }
}
