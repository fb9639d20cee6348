package io.benday.transforms.prune;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.EnumSet;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Removes the nodes and constants that no output, update or side effect needs. Inputs, variables,
 * state and captures stay, since others know them by name or position.
 */
@Component(service = Transform.class)
public final class Prune implements Transform {
  @Override
  public String name() {
    return "Prune";
  }

  @Override
  public Set<Phase> phases() {
    return EnumSet.of(
        Phase.SPECIALISE,
        Phase.PATTERNS,
        Phase.DIFFERENTIATE,
        Phase.OPTIMIZER,
        Phase.SIMPLIFY,
        Phase.IN_PLACE);
  }

  @Override
  public Set<String> follows() {
    return Set.of(
        "ConstantFolding",
        "Decompose",
        "ExpandGradients",
        "MergeDuplicateOps",
        "Autodiff",
        "ApplyOptimizer",
        "InPlace");
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    for (Node node : Scheduler.quickSchedule(graph).reversed()) {
      if (compilation.ops().isDead(node)) {
        graph.remove(node);
      }
    }
    for (Value constant : graph.sources(Value.Kind.CONSTANT)) {
      if (!constant.isUsed()) {
        graph.remove(constant);
      }
    }
  }
}
