package io.benday.session.train;

import io.benday.pass.TrainingGoal;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** The session's {@link TrainingGoal}. */
record Goal(
    Part part,
    String loss,
    String unscaledLoss,
    Set<String> anchoredGradients,
    UpdateSettings update,
    Map<String, Integer> variableIpus,
    List<Integer> replicas)
    implements TrainingGoal {

  @Override
  public OptionalInt ipuOf(String weight) {
    Integer ipu = variableIpus.get(weight);
    return ipu == null ? OptionalInt.empty() : OptionalInt.of(ipu);
  }

  @Override
  public String updateRule() {
    return update.rule();
  }

  @Override
  public Map<String, Double> hyperParameters() {
    return update.values();
  }

  @Override
  public String hyperParameterKey(String hyperParameter, String weight) {
    return update
        .keysByWeight()
        .getOrDefault(weight, Map.of())
        .getOrDefault(hyperParameter, hyperParameter);
  }

  @Override
  public Set<String> constantHyperParameters() {
    return update.constants().keySet();
  }

  @Override
  public Set<String> ruleVariants() {
    return update.variants();
  }
}
