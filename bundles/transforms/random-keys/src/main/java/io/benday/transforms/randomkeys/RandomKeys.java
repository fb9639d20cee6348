package io.benday.transforms.randomkeys;

import io.benday.ir.Node;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.op.Stochastic;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Makes random nodes pure, by giving each a key of three numbers: the seed, the count of runs and
 * the node's own. The first two are state, so a checkpoint holds them. A node's {@code seed}
 * attribute takes the place of the session's seed.
 */
@Component(service = Transform.class)
public final class RandomKeys implements Transform {
  private static final Option<Long> SEED = Option.of("seed", 0L, "a whole number", Long::parseLong);

  @Override
  public String name() {
    return "RandomKeys";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE);
  }

  /** Once constants are folded, a node can tell whether it draws at all. */
  @Override
  public Set<String> follows() {
    return Set.of("ConstantFolding", "Prune");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(SEED);
  }

  @Override
  public void apply(Compilation compilation) {
    OpCatalog ops = compilation.ops();
    boolean training = compilation.training().isPresent();
    Keys keys = new Keys(compilation, compilation.options().get(SEED));
    Deque<Node> pending = new ArrayDeque<>(compilation.graph().nodes());
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (ops.definition(node) instanceof Stochastic op) {
        Expansion.expand(
                ops,
                compilation.graph(),
                node,
                parts -> op.draw(parts, () -> keys.of(parts), training))
            // A Scan gives way to a Loop, whose body has yet to draw.
            .ifPresent(
                added ->
                    added.stream()
                        .filter(part -> !part.subgraphs().isEmpty() && !part.is(node.op()))
                        .forEach(pending::add));
      }
    }
  }
}
