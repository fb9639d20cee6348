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
import java.util.Set;
import java.util.TreeSet;
import org.osgi.service.component.annotations.Component;

/** Turns each variable's gradient into an update, by the rule that the training goal names. */
@Component(service = Transform.class)
public final class ApplyOptimizer implements Transform {
  private static final Map<String, UpdateRule> RULES =
      Map.of("sgd", new Sgd(), "adam", Adam.withL2Decay(), "adamw", Adam.withDecoupledDecay());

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
    compilation.training().ifPresent(goal -> addUpdates(compilation, goal));
  }

  private static void addUpdates(Compilation compilation, TrainingGoal goal) {
    UpdateRule rule = RULES.get(goal.updateRule());
    if (rule == null) {
      throw new InvalidInputException(
          "there is no optimizer named '%s'; the known ones are %s"
              .formatted(goal.updateRule(), String.join(", ", new TreeSet<>(RULES.keySet()))));
    }
    Graph graph = compilation.graph();
    SharedScalars scalars = new SharedScalars(compilation, goal);
    List<Value> variables = graph.sources(Value.Kind.VARIABLE);
    Zeros zeros = new Zeros(variables);
    for (Value variable : variables) {
      String gradientName = TrainingGoal.gradientName(variable.name());
      Graph.Output gradient = graph.findOutput(gradientName).orElse(null);
      if (gradient != null) {
        Step step = new Step(compilation, goal, scalars, zeros, variable, gradient.value());
        graph.addUpdate(variable, rule.nextWeight(step));
        if (!goal.anchoredGradients().contains(variable.name())) {
          graph.removeOutput(gradientName);
        }
      }
    }
  }
}
