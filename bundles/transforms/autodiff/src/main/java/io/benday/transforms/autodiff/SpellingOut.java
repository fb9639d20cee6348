package io.benday.transforms.autodiff;

import io.benday.internal.compiler.ShapeFolding;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.op.Unrollable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Replaces the nodes on a gradient's way that have no rule by their parts, or their trips. */
final class SpellingOut {
  /** Composites nest a few deep; only one that decomposes into itself gets this far. */
  private static final int MAX_NESTING = 32;

  private SpellingOut() {}

  /** Returns the region as it is found once nothing in it is left to spell out. */
  static ActiveRegion of(OpCatalog ops, Graph graph, Supplier<ActiveRegion> finder) {
    ActiveRegion region = finder.get();
    for (int depth = 0; depth < MAX_NESTING && spellOut(ops, graph, region); depth++) {
      region = finder.get();
    }
    return region;
  }

  private static boolean spellOut(OpCatalog ops, Graph graph, ActiveRegion region) {
    boolean changed = false;
    for (Node node : region.nodes()) {
      Function<Expansion, List<Value>> rule =
          switch (ops.definition(node)) {
            case Differentiable _ -> _ -> List.of();
            case Unrollable loop -> loop::unroll;
            case Decomposable composite -> composite::decompose;
            default -> _ -> List.of();
          };
      changed |= Expansion.expand(ops, graph, node, rule).isPresent();
    }
    if (changed && region.nodes().stream().anyMatch(node -> !node.subgraphs().isEmpty())) {
      // The trips settle shapes further on, and the sequences that they built fold away.
      new ShapeFolding(ops, graph).foldAll();
    }
    return changed;
  }
}
