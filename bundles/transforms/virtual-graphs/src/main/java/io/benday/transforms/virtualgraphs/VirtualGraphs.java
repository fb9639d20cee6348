package io.benday.transforms.virtualgraphs;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Graph;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Gives each node of the forward graph its IPU and, in a pipeline, its stage. */
@Component(service = Transform.class)
public final class VirtualGraphs implements Transform {
  @Override
  public String name() {
    return "VirtualGraphs";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.PLACE);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(Request.MODE, Request.PIPELINING, Placement.IPUS);
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    Request request = Request.of(compilation);
    CheckPlacement.check(graph, request);
    if (request.mode() == Request.Mode.OFF) {
      return;
    }
    if (request.mode() == Request.Mode.AUTO) {
      AutoCuts.place(graph, request.ipus(), compilation.training().isPresent());
      if (request.pipelined()) {
        graph.nodes().forEach(Stages::takeStageFromIpu);
        PipelineRules.requireSeveralIpus(
            graph,
            "it has too few nodes, or every cut would part the readers of a weight. Place it by"
                + " hand, with virtualGraphMode=Manual, or turn enablePipelining off");
      }
    }
    Neighbours.fillIn(graph);
    if (request.pipelined()) {
      PipelineRules.requireRisingStages(graph);
      Stages.merge(graph);
    }
  }
}
