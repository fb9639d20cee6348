package io.benday.transforms.serialisematmuls;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Cuts each MatMul or Gemm that asks for it into several smaller products. It runs before
 * differentiation, so the gradients are those of the pieces, and are cut in the same way.
 */
@Component(service = Transform.class)
public final class SerializeMatMuls implements Transform, OpSpecialist {
  @Override
  public String name() {
    return "SerializeMatMuls";
  }

  /** Where it can, it cuts constant weights before the last folding that all plans share. */
  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE, Phase.PATTERNS);
  }

  @Override
  public Set<String> follows() {
    return Set.of("ConstantFolding", "Prune", "RandomKeys");
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    OpCatalog ops = compilation.ops();
    if (graph.nodes().stream().noneMatch(Request::isOn)) {
      return;
    }
    Pieces pieces = new Pieces(compilation);
    for (Node node : Scheduler.quickSchedule(graph)) {
      if (!node.settings().isPrunable() || node.settings().excludedPatterns().contains(name())) {
        continue;
      }
      if (Request.isOn(node) && ops.isKnownTo(this, node)) {
        Expansion.expand(
            ops,
            graph,
            node,
            parts ->
                Request.of(parts)
                    .map(request -> List.of(new Product(parts, request, pieces).emit()))
                    .orElse(List.of()));
      } else if (pieces.canFollow(node)) {
        Expansion.expand(ops, graph, node, parts -> List.of(pieces.follow(parts)));
      }
    }
    pieces.removeUnusedJoins();
  }
}
