package io.benday.transforms.mergeduplicates;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/**
 * Computes each common subexpression once. One sweep in running order finds them all, since by a
 * node's turn the duplicates among its operands have been merged.
 *
 * <p>It waits until the patterns and the backward pass are done: a shared value would stop a
 * pattern, and two anchored values would get the sum of their gradients.
 */
@Component(service = Transform.class)
public final class MergeDuplicateOps implements Transform, OpSpecialist {
  private static final Set<String> COMMUTATIVE = Set.of("Add", "Mul", "And", "Or", "Xor", "Equal");

  /** All that a node's results and its place in the plan follow from. */
  private record Computation(
      OpId op,
      Map<String, Object> attributes,
      Object operands,
      int outputCount,
      Settings settings) {}

  @Override
  public String name() {
    return "MergeDuplicateOps";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SIMPLIFY);
  }

  @Override
  public Set<String> follows() {
    return Set.of("Decompose", "ConstantFolding", "DecomposeSum");
  }

  @Override
  public void apply(Compilation compilation) {
    if (!compilation.patterns().isEnabled(name(), PatternLevel.MINIMAL)) {
      return;
    }
    Graph graph = compilation.graph();
    Set<Value> updates =
        graph.updates().stream().map(Graph.Update::value).collect(Collectors.toSet());
    Identities identities = new Identities();
    Map<Computation, Node> first = HashMap.newHashMap(graph.nodeCount());
    for (Node node : Scheduler.quickSchedule(graph)) {
      if (mayMerge(compilation.ops(), node) && Collections.disjoint(updates, node.outputs())) {
        Node earlier = first.putIfAbsent(computation(compilation.ops(), node, identities), node);
        if (earlier != null) {
          merge(graph, node, earlier);
        }
      }
    }
  }

  private boolean mayMerge(OpCatalog ops, Node node) {
    Settings settings = node.settings();
    return !node.outputs().isEmpty()
        && node.orderedAfter().isEmpty()
        && node.orderedBefore().isEmpty()
        && settings.isPrunable()
        && settings.inPlace().isEmpty()
        && !settings.excludedPatterns().contains(name())
        && ops.isPure(node)
        && node.outputs().stream().noneMatch(MergeDuplicateOps::isOverwritten)
        && node.subgraphs().isEmpty(); // A subgraph may hold an impure op.
  }

  /** A view that is in place may lead to a write as well. */
  private static boolean isOverwritten(Value value) {
    return value.uses().stream().anyMatch(use -> use.node().settings().inPlace().isPresent());
  }

  private Computation computation(OpCatalog ops, Node node, Identities identities) {
    List<Object> operands = new ArrayList<>(node.inputCount());
    node.inputs().forEach(input -> operands.add(identities.of(input)));
    boolean commutes =
        COMMUTATIVE.contains(node.op().qualifiedName())
            && node.attributes().withoutHints().asMap().isEmpty()
            && ops.isKnownTo(this, node);
    return new Computation(
        node.op(),
        Identities.of(node.attributes()),
        commutes ? Set.copyOf(operands) : operands,
        node.outputs().size(),
        node.settings());
  }

  private static void merge(Graph graph, Node duplicate, Node kept) {
    for (int index = 0; index < kept.outputs().size(); index++) {
      graph.replaceUses(duplicate.output(index), kept.output(index));
    }
    List<Value> reads = duplicate.reads();
    graph.remove(duplicate);
    for (Value read : reads) {
      if (read.kind() == Value.Kind.CONSTANT && !read.isUsed() && graph.contains(read)) {
        graph.remove(read);
      }
    }
  }
}
