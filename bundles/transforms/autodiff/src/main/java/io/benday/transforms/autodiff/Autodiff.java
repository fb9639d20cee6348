package io.benday.transforms.autodiff;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.op.Unrollable;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Adds the backward pass to a training graph, and an output for each gradient that is wanted. */
@Component(service = Transform.class)
public final class Autodiff implements Transform {
  @Override
  public String name() {
    return "Autodiff";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.DIFFERENTIATE);
  }

  @Override
  public void apply(Compilation compilation) {
    compilation.training().ifPresent(goal -> differentiate(compilation, goal));
  }

  private static void differentiate(Compilation compilation, TrainingGoal goal) {
    Graph graph = compilation.graph();
    ActiveRegion region =
        SpellingOut.of(compilation.ops(), graph, () -> ActiveRegion.of(compilation, goal));
    Gradients gradients = new Gradients();
    Emitter emitter = compilation.emitter(Settings.DEFAULT.withRole(Role.BACKWARD));
    Value seed = seed(emitter, region.loss(), goal.loss());
    graph.rename(seed, graph.freshName(TrainingGoal.gradientName(goal.loss())));
    gradients.add(region.loss(), seed, emitter);
    propagate(compilation.ops(), graph, region, gradients);
    for (Map.Entry<String, Value> wanted : region.wanted().entrySet()) {
      Value value = wanted.getValue();
      if (gradients.has(value) || goal.anchoredGradients().contains(wanted.getKey())) {
        String name = TrainingGoal.gradientName(wanted.getKey());
        graph.addOutput(name, gradients.orZeros(value, emitter), value.type());
      }
    }
  }

  /** The loss's gradient with respect to itself. */
  private static Value seed(Emitter emitter, Value loss, String name) {
    if (loss.type() instanceof TensorType type
        && (!type.dataType().isFloating() || (type.isStatic() && type.shape().size() != 1))) {
      throw new InvalidInputException(
          "the loss must be one float, but '%s' is %s; reduce it to a mean or a sum first"
              .formatted(name, type));
    }
    return loss.type().isStatic()
        ? emitter.constant(Tensor.filled(loss.tensorType(), 1))
        : emitter.expandLike(emitter.scalarLike(loss, 1), loss);
  }

  /** In reverse order, all of a value's readers have contributed before its producer's turn. */
  static void propagate(OpCatalog ops, Graph graph, ActiveRegion region, Gradients gradients) {
    MissingGradients missing = new MissingGradients();
    for (Node node : region.nodes().reversed()) {
      Differentiable rule = CompositeGrad.ruleFor(ops, node).orElse(null);
      if (rule == null) {
        missing.add(
            node,
            ops.definition(node) instanceof Unrollable
                ? "only a loop of fixed length has a gradient, and this one's depends on data or is too large to unroll"
                : "it has no gradient rule");
      } else if (node.outputs().stream().anyMatch(gradients::has)) {
        try {
          new NodeBackward(ops, graph, node, region, gradients).run(rule);
        } catch (NotYetKnownException | UnsupportedModelException e) {
          missing.add(node, withoutPlace(e, node));
        }
      }
    }
    missing.throwIfAny();
  }

  private static String withoutPlace(RuntimeException e, Node node) {
    return String.valueOf(e.getMessage()).replace(node + ": ", "");
  }
}
