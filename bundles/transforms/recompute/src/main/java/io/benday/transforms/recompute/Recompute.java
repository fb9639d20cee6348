package io.benday.transforms.recompute;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.osgi.service.component.annotations.Component;

/**
 * Trades time for memory: the backward pass reads clones of forward nodes, so that the originals'
 * results can be freed early. Constraints hold the clones back, and devices know nothing of it.
 */
@Component(service = Transform.class)
public final class Recompute implements Transform {
  static final String NAME = "Recompute";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.RECOMPUTE);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(Mode.OPTION);
  }

  @Override
  public void apply(Compilation compilation) {
    Mode.of(compilation).ifPresent(mode -> apply(compilation, mode));
  }

  private static void apply(Compilation compilation, Mode mode) {
    Graph graph = compilation.graph();
    if (mode == Mode.NONE && graph.nodes().stream().noneMatch(Marks::isRecompute)) {
      return;
    }
    if (mode == Mode.PIPELINE && !graph.isPipelined()) {
      throw new InvalidInputException(
          "autoRecomputation=Pipeline needs a pipeline; set enablePipelining=true, or"
              + " autoRecomputation=Standard");
    }
    if (mode != Mode.NONE && mode != Mode.NORM_ONLY) {
      Marks.refuseManual(graph, mode);
    }
    ForwardPass forward = new ForwardPass(compilation);
    Clones.add(forward, choose(forward, mode).and(forward::mayRepeat));
  }

  /** Returns a test for the forward nodes whose results are not to be kept. */
  private static Predicate<Node> choose(ForwardPass forward, Mode mode) {
    boolean pipelined = forward.graph().isPipelined();
    return switch (mode) {
      case NONE -> Marks::isRecompute;
      case PIPELINE -> StageRules.keepingInputs(forward);
      case STANDARD, NORM_ONLY, RECOMPUTE_ALL -> {
        if (pipelined) {
          yield StageRules.keepingFirstNeeded(forward);
        }
        if (mode == Mode.STANDARD) {
          yield Segments.dropped(forward)::contains;
        }
        yield node -> mode == Mode.RECOMPUTE_ALL || Marks.isRecompute(node) || Marks.isNorm(node);
      }
    };
  }
}
