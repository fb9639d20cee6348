package io.benday.transforms.virtualgraphs;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Recomputation;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Looks at the placement as the user wrote it. It runs before the rewrites, which may leave a stage
 * with no node or lead an input past the node that passed it on. Ids that the options do not use
 * are erased here, as they would hold rewrites back.
 */
@Component(service = Transform.class)
public final class CheckPlacement implements Transform {
  @Override
  public String name() {
    return "CheckPlacement";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE);
  }

  @Override
  public void apply(Compilation compilation) {
    check(compilation.graph(), Request.of(compilation));
  }

  /** A graph that is marked as pipelined has passed already. */
  static void check(Graph graph, Request request) {
    for (Node node : graph.nodes()) {
      if (request.mode() == Request.Mode.MANUAL) {
        requireIpuExists(node, request.ipus());
      } else if (node.settings().ipu().isPresent()) {
        node.setSettings(node.settings().withoutIpu());
      }
      if (node.settings().stage().isPresent()
          && !(request.pipelined() && request.mode() == Request.Mode.MANUAL)) {
        node.setSettings(node.settings().withoutStage());
      }
    }
    if (request.pipelined() && !graph.isPipelined()) {
      requirePipelineOptions(request);
      graph.nodes().forEach(CheckPlacement::refuseRecomputeMark);
      if (request.mode() == Request.Mode.MANUAL) {
        Stages.number(graph);
        PipelineRules.requireSeveralIpus(
            graph, "place nodes on other IPUs, or set virtualGraphMode to Auto");
        PipelineRules.requireInputsOnOneIpu(graph);
        PipelineRules.requireWeightsOnOneIpu(graph);
      }
    }
    graph.setPipelined(request.pipelined());
  }

  private static void requireIpuExists(Node node, int ipus) {
    int ipu = node.settings().ipu().orElse(0);
    if (ipu < 0) {
      throw new InvalidInputException(
          "%s is placed on IPU %d; number the IPUs from 0".formatted(node, ipu));
    }
    if (ipus > 0 && ipu >= ipus) {
      throw new InvalidInputException(
          "%s is placed on IPU %d, but ipus is %d; set ipus to %d or more, or move the node"
              .formatted(node, ipu, ipus, ipu + 1));
    }
  }

  private static void requirePipelineOptions(Request request) {
    if (request.mode() == Request.Mode.OFF) {
      throw new InvalidInputException(
          "pipelining needs a graph that is placed on 2 IPUs or more, but virtualGraphMode is Off;"
              + " set it to Manual or Auto");
    }
    if (request.mode() == Request.Mode.AUTO && request.ipus() < 2) {
      throw new InvalidInputException(
          "pipelining needs 2 IPUs or more; say how many with the option ipus (--ipus)");
    }
  }

  private static void refuseRecomputeMark(Node node) {
    if (node.settings().recomputation() == Recomputation.RECOMPUTE) {
      throw new InvalidInputException(
          node
              + " is marked to be recomputed, which pipelining does not allow; remove the mark,"
              + " and set autoRecomputation to Standard or Pipeline");
    }
  }
}
