package io.benday.session.train;

import io.benday.pass.TrainingGoal;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The session's {@link TrainingGoal}. */
public record Goal(
    String loss, String updateRule, Map<String, Double> hyperParameters, Set<String> ruleVariants)
    implements TrainingGoal {

  @Override
  public Set<String> anchoredGradients() {
    return Set.of();
  }

  /** Returns whether both compile to the same graph, differing only in hyper-parameters' values. */
  public boolean sharesPlansWith(Goal other) {
    return updateRule.equals(other.updateRule)
        && ruleVariants.equals(other.ruleVariants)
        && hyperParameters.keySet().equals(other.hyperParameters.keySet());
  }

  /** Returns the hyper-parameters as the session's state holds them. */
  public Map<String, Tensor> asState() {
    Map<String, Tensor> state = new HashMap<>();
    hyperParameters.forEach(
        (name, value) ->
            state.put(
                TrainingGoal.hyperParameterName(name), Tensor.scalar(DataType.FLOAT64, value)));
    return state;
  }
}
