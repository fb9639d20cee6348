package io.benday.transforms.decompose;

import io.benday.error.UnsupportedModelException;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.PlainKernel;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.osgi.service.component.annotations.Component;

/**
 * Spells out the composite ops for which the device has no kernel. One that has a plain kernel to
 * fall back on is spelled out only where the device has a kernel for every part.
 */
@Component(service = Transform.class)
public final class Decompose implements Transform {
  private static final int DEEPEST_NESTING = 64;

  @Override
  public String name() {
    return "Decompose";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SIMPLIFY);
  }

  @Override
  public void apply(Compilation compilation) {
    Scheduler.quickSchedule(compilation.graph()).forEach(node -> decompose(compilation, node, 0));
  }

  private static void decompose(Compilation compilation, Node node, int nesting) {
    OpCatalog ops = compilation.ops();
    ops.inferTypes(node); // The parts of an earlier node may have told more than it did.
    OpDefinition definition = ops.definition(node);
    if (!(definition instanceof Decomposable composite) || compilation.deviceHasKernel(node)) {
      return;
    }
    if (nesting > DEEPEST_NESTING) {
      throw Blame.ofOp(ops, node).fault(node, "decomposes without end", null);
    }
    Function<Expansion, List<Value>> rule =
        definition instanceof PlainKernel
            ? expansion -> partsThatTheDeviceHas(compilation, composite, expansion)
            : composite::decompose;
    Expansion.expand(ops, compilation.graph(), node, rule)
        .ifPresent(parts -> parts.forEach(part -> decompose(compilation, part, nesting + 1)));
  }

  private static List<Value> partsThatTheDeviceHas(
      Compilation compilation, Decomposable composite, Expansion expansion) {
    List<Value> results;
    try {
      results = composite.decompose(expansion);
    } catch (UnsupportedModelException _) {
      return List.of(); // A part's bundle is not installed, and the plain kernel needs none.
    }
    return expansion.emitted().stream().allMatch(compilation::deviceHasKernel)
        ? results
        : List.of();
  }
}
