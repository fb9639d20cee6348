package io.benday.transforms.optimizer;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.pass.TrainingGoal;
import java.util.ArrayList;
import java.util.List;

/** A variable, with the gradient that differentiation left for it. */
record GradientOutput(Value variable, Value gradient) {
  /** Returns them all, and removes the outputs that the user did not ask for. */
  static List<GradientOutput> takeFrom(Graph graph, TrainingGoal goal) {
    List<GradientOutput> taken = new ArrayList<>();
    for (Value variable : graph.sources(Value.Kind.VARIABLE)) {
      String name = TrainingGoal.gradientName(variable.name());
      Graph.Output output = graph.findOutput(name).orElse(null);
      if (output != null) {
        taken.add(new GradientOutput(variable, output.value()));
        if (!goal.anchoredGradients().contains(variable.name())) {
          graph.removeOutput(name);
        }
      }
    }
    return taken;
  }
}
