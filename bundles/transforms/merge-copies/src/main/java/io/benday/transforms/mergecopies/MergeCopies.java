package io.benday.transforms.mergecopies;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Joins the copies that one node is the first to need, so that it waits for one exchange. Their
 * inputs are all ready before that node, so no cycle can form. A pipeline's copies run together
 * anyway.
 */
@Component(service = Transform.class)
public final class MergeCopies implements Transform, OpSpecialist {
  private record Group(Node firstReader, long destination, Role role) {}

  @Override
  public String name() {
    return "MergeCopies";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.COPIES);
  }

  @Override
  public Set<String> follows() {
    return Set.of("InterIpuCopy");
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    Set<Node> waiting = new HashSet<>();
    for (Node node : graph.nodes()) {
      if (node.is(Placement.IPU_COPY) && isFree(node) && compilation.ops().isKnownTo(this, node)) {
        waiting.add(node);
      }
    }
    if (graph.isPipelined() || waiting.size() < 2) {
      return;
    }
    Map<Group, List<Node>> groups = new LinkedHashMap<>();
    for (Node reader : Scheduler.quickSchedule(graph)) {
      for (Value read : reader.reads()) {
        Node copy = read.producer().orElse(null);
        if (copy != null && waiting.remove(copy)) {
          long destination = copy.attributes().getInt(Placement.DESTINATION);
          Group group = new Group(reader, destination, copy.settings().role());
          groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(copy);
        }
      }
    }
    groups.values().stream()
        .filter(copies -> copies.size() > 1)
        .forEach(copies -> merge(compilation, copies));
  }

  private boolean isFree(Node copy) {
    return copy.orderedAfter().isEmpty()
        && copy.orderedBefore().isEmpty()
        && copy.inputCount() == copy.outputs().size()
        && copy.settings().isPrunable()
        && !copy.settings().excludedPatterns().contains(name());
  }

  private static void merge(Compilation compilation, List<Node> copies) {
    Graph graph = compilation.graph();
    List<Value> inputs = copies.stream().flatMap(copy -> copy.reads().stream()).toList();
    List<Value> outputs = copies.stream().flatMap(copy -> copy.outputs().stream()).toList();
    long[] sources =
        copies.stream()
            .flatMapToLong(copy -> Arrays.stream(copy.attributes().getInts(Placement.SOURCES)))
            .toArray();
    List<Value> merged =
        compilation
            .emitterFor(copies.getFirst())
            .op(Placement.IPU_COPY, inputs)
            .with(copies.getFirst().attributes())
            .with(Placement.SOURCES, sources)
            .outputs(outputs.size());
    for (int index = 0; index < outputs.size(); index++) {
      graph.replaceUses(outputs.get(index), merged.get(index));
    }
    copies.forEach(graph::remove);
    for (int index = 0; index < outputs.size(); index++) {
      graph.rename(merged.get(index), outputs.get(index).name());
    }
  }
}
