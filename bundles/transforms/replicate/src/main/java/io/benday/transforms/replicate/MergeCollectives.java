package io.benday.transforms.replicate;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Joins collectives of one kind among the same IPUs, so that they pay for the links' latency once.
 * Those that have equally many collectives before them cannot wait for each other, and so may
 * merge.
 */
@Component(service = Transform.class)
public final class MergeCollectives implements Transform {
  private record Kind(OpId op, List<Long> ipus, Settings settings, int depth) {}

  @Override
  public String name() {
    return "MergeCollectives";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.REPLICATE);
  }

  @Override
  public Set<String> follows() {
    return Set.of("Replicate");
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    if (graph.nodes().stream().noneMatch(Replicas::isCollective)) {
      return;
    }
    Map<Node, Integer> depths = new HashMap<>();
    Map<Kind, List<Node>> groups = new LinkedHashMap<>();
    for (Node node : Scheduler.quickSchedule(graph)) {
      int before =
          Stream.concat(
                  node.reads().stream().flatMap(read -> read.producer().stream()),
                  node.orderedAfter().stream())
              .mapToInt(earlier -> depths.getOrDefault(earlier, 0))
              .max()
              .orElse(0);
      boolean isCollective = Replicas.isCollective(node);
      depths.put(node, isCollective ? before + 1 : before);
      if (isCollective && !node.settings().excludedPatterns().contains(name())) {
        List<Long> ipus = Arrays.stream(Replicas.ipusOf(node)).boxed().toList();
        groups
            .computeIfAbsent(
                new Kind(node.op(), ipus, node.settings(), before), _ -> new ArrayList<>())
            .add(node);
      }
    }
    groups.values().stream()
        .filter(group -> group.size() > 1)
        .forEach(group -> merge(compilation, group));
  }

  private static void merge(Compilation compilation, List<Node> group) {
    Node first = group.getFirst();
    List<Value> inputs = group.stream().flatMap(node -> node.reads().stream()).toList();
    Emitter emitter = compilation.emitter(first.settings());
    List<Value> results =
        emitter
            .op(first.op(), inputs)
            .with(Replicas.IPUS, Replicas.ipusOf(first))
            .outputs(inputs.size());
    int from = 0;
    for (Node node : group) {
      int to = from + node.inputCount();
      emitter.replace(node, results.subList(from, to));
      from = to;
    }
  }
}
