package io.benday.transforms.optimizer;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.osgi.service.component.annotations.Component;

/**
 * Turns each variable's gradient into an update, by the rule that the training goal names. With
 * gradient accumulation, one graph gathers the gradients and another updates from them.
 */
@Component(service = Transform.class)
public final class ApplyOptimizer implements Transform {
  private static final Map<String, UpdateRule> RULES =
      Map.of(
          "sgd", new Sgd(),
          "adam", new Adam(/* decoupled= */ false),
          "adamw", new Adam(/* decoupled= */ true),
          "adamax", new Adamax(),
          "lamb", new Lamb(),
          "adagrad", new Adagrad(),
          "rmsprop", new RmsProp(),
          "adadelta", new Adadelta());

  @Override
  public String name() {
    return "ApplyOptimizer";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.OPTIMIZER);
  }

  @Override
  public void apply(Compilation compilation) {
    compilation.training().ifPresent(goal -> lower(compilation, goal));
  }

  private static void lower(Compilation compilation, TrainingGoal goal) {
    Graph graph = compilation.graph();
    SharedScalars scalars = new SharedScalars(compilation, goal);
    Zeros zeros = new Zeros(graph.sources(Value.Kind.VARIABLE), compilation.options());
    List<GradientOutput> gradients =
        goal.part() == TrainingGoal.Part.APPLY
            ? new Accumulators(compilation, goal, scalars, zeros).drain()
            : GradientOutput.takeFrom(graph, goal);
    Optional<Scalar> unscale = scalars.findHyper(TrainingGoal.LOSS_SCALE).map(Scalar::reciprocal);
    unscale.ifPresent(factor -> unscaleAnchors(compilation, goal, factor));
    if (goal.part() == TrainingGoal.Part.ACCUMULATE) {
      new Accumulators(compilation, goal, scalars, zeros).add(gradients);
      return;
    }
    UpdateRule rule = ruleOf(goal);
    List<Step> steps =
        gradients.stream()
            .map(
                each ->
                    new Step(compilation, goal, scalars, zeros, each.variable(), each.gradient()))
            .toList();
    Clipping.apply(steps, scalars, unscale.orElseGet(() -> scalars.number(1)));
    for (Step step : steps) {
      unscale.ifPresent(step::scaleGradient);
      step.update(rule);
    }
  }

  private static UpdateRule ruleOf(TrainingGoal goal) {
    UpdateRule rule = RULES.get(goal.updateRule());
    if (rule == null) {
      throw new InvalidInputException(
          "there is no optimizer named '%s'; the known ones are %s"
              .formatted(goal.updateRule(), String.join(", ", new TreeSet<>(RULES.keySet()))));
    }
    return rule;
  }

  private static void unscaleAnchors(Compilation compilation, TrainingGoal goal, Scalar factor) {
    Graph graph = compilation.graph();
    for (String name : new TreeSet<>(goal.anchoredGradients())) {
      Graph.Output output = graph.findOutput(TrainingGoal.gradientName(name)).orElseThrow();
      Value scaled = output.value();
      WeightEmitter emitter = new WeightEmitter(compilation, name, scaled);
      Value exact = emitter.as(scaled.dataType(), emitter.times(emitter.widened(scaled), factor));
      graph.removeOutput(output.name());
      graph.addOutput(output.name(), exact, output.declaredType());
    }
  }
}
