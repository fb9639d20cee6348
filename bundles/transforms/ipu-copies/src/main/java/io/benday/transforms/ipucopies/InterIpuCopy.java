package io.benday.transforms.ipucopies;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Copies each value to the other IPUs that read it. All readers on one IPU share the copy. */
@Component(service = Transform.class)
public final class InterIpuCopy implements Transform {
  @Override
  public String name() {
    return "InterIpuCopy";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.COPIES);
  }

  @Override
  public Set<String> follows() {
    return Set.of("CompletePlacement");
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    Map<Integer, Integer> ipusByStage = ipusByStage(graph);
    if (ipusByStage.isEmpty()) {
      return;
    }
    Placement placement = new Placement(graph);
    List<Value> values = new ArrayList<>(graph.sources());
    graph.nodes().forEach(node -> values.addAll(node.outputs()));
    // The update reads a weight where it is, which with replicas is on an IPU of each.
    if (compilation.training().filter(goal -> goal.part() == TrainingGoal.Part.APPLY).isPresent()) {
      values.removeIf(value -> value.kind() == Value.Kind.VARIABLE);
    }
    for (Value value : values) {
      placement
          .homeOf(value)
          .ifPresent(home -> new Route(compilation, ipusByStage, value, home).serveReaders());
    }
  }

  /**
   * A backward stage with no node of its own is on the IPU of the forward stage that it mirrors.
   */
  private static Map<Integer, Integer> ipusByStage(Graph graph) {
    Map<Integer, Integer> ipus = new HashMap<>();
    int turn = 0;
    for (Node node : graph.nodes()) {
      Settings settings = node.settings();
      int stage = settings.stage().orElse(0);
      settings.ipu().ifPresent(ipu -> ipus.putIfAbsent(stage, ipu));
      turn = settings.role() == Role.FORWARD ? Math.max(turn, stage) : turn;
    }
    for (Map.Entry<Integer, Integer> entry : Map.copyOf(ipus).entrySet()) {
      ipus.putIfAbsent(2 * turn - entry.getKey(), entry.getValue());
    }
    return ipus;
  }
}
