package io.benday.transforms.virtualgraphs;

import io.benday.internal.compiler.Placement.Site;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Scheduler;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Places what has been added since the forward graph was placed. In a pipeline whose last forward
 * stage is L, the gradients and updates of stage s move to stage 2L - s, on the same IPU.
 */
@Component(service = Transform.class)
public final class CompletePlacement implements Transform {
  @Override
  public String name() {
    return "CompletePlacement";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.COPIES);
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    if (graph.nodes().stream().noneMatch(Neighbours::isPlaced)) {
      return;
    }
    if (!graph.isPipelined()) {
      Neighbours.fillIn(graph);
      return;
    }
    List<Node> schedule = Scheduler.quickSchedule(graph);
    PipelineRules.requireStaticShapes(schedule);
    int turn =
        schedule.stream()
            .filter(CompletePlacement::isForward)
            .mapToInt(node -> Site.of(node).stage())
            .max()
            .orElse(0);
    NavigableMap<Integer, Integer> ipus = Stages.ipusByStage(graph);
    for (Node node : schedule) {
      if (!isForward(node)) {
        int stage = backwardStage(node, turn);
        int ipu = ipus.getOrDefault(2 * turn - stage, Site.of(node).ipu());
        node.setSettings(node.settings().withStage(stage).withIpu(ipu));
      }
    }
    Neighbours.fillIn(graph);
    PipelineRules.requireWeightsUpdatedAtHome(graph);
    PipelineRules.requireStateReadWhereWritten(graph);
  }

  private static boolean isForward(Node node) {
    return node.settings().role() == Role.FORWARD;
  }

  /**
   * What has no stage, such as the optimizer's shared scalars, starts where the pipeline turns. A
   * node waits for its inputs, as a sum of gradients from several stages must.
   */
  private static int backwardStage(Node node, int turn) {
    int own = node.settings().stage().orElse(turn);
    return Neighbours.producers(node)
        .mapToInt(producer -> Site.of(producer).stage())
        .reduce(Math.max(own, 2 * turn - own), Math::max);
  }
}
