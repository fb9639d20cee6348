package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An optimizer's settings, matched to one model's weights.
 *
 * @param values by key, the constants among them
 * @param keysByWeight the key of each setting that a weight has of its own
 */
public record UpdateSettings(
    String rule,
    Set<String> variants,
    Map<String, Double> values,
    Map<String, Double> constants,
    Map<String, Map<String, String>> keysByWeight) {

  /** As constants of 0, these are left out of the graph. */
  private static final Set<String> OFF_AT_ZERO =
      Set.of("weight_decay", "momentum", "dampening", "lr_decay", "initial_accumulator_value");

  public static UpdateSettings of(HyperParameters given, boolean scheduled, List<String> weights) {
    if (given.variants().contains("nesterov")
        && (!given.isOn("momentum") || given.isOn("dampening"))) {
      throw new InvalidInputException("nesterov needs a momentum above 0, and no dampening");
    }
    if (scheduled && given.constants().contains("lr")) {
      throw new InvalidInputException("lr was declared constant, so it cannot follow a schedule");
    }
    Map<String, Double> values = new HashMap<>();
    Map<String, Double> constants = new HashMap<>();
    Map<String, Map<String, String>> keys = new HashMap<>();
    for (HyperParameters.Setting setting : given.settings()) {
      boolean constant = given.constants().contains(setting.name());
      if (constant) {
        constants.put(setting.key(), setting.value());
      }
      if (!(constant && setting.value() == 0 && OFF_AT_ZERO.contains(setting.name()))) {
        values.put(setting.key(), setting.value());
      }
      String fault = "weight that is trained, so its " + setting.name() + " applies to nothing";
      for (String weight : Globs.matching(setting.globs(), weights, fault)) {
        keys.computeIfAbsent(weight, _ -> new HashMap<>()).put(setting.name(), setting.key());
      }
    }
    if (scheduled) {
      values.put(TrainingGoal.SCHEDULE_FACTOR, 1.0);
    }
    return new UpdateSettings(given.rule(), given.variants(), values, constants, keys);
  }

  /** Returns whether graphs compiled for these serve the next too, once its values are written. */
  public boolean servesAlso(UpdateSettings next) {
    return rule.equals(next.rule)
        && variants.equals(next.variants)
        && values.keySet().equals(next.values.keySet())
        && constants.equals(next.constants)
        && keysByWeight.equals(next.keysByWeight);
  }

  /** Returns the values as the session's state holds them. */
  Map<String, Tensor> asState() {
    Map<String, Tensor> state = new HashMap<>();
    values.forEach((key, value) -> state.putAll(asState(key, value)));
    return state;
  }

  static Map<String, Tensor> asState(String key, double value) {
    return Map.of(TrainingGoal.hyperParameterName(key), Tensor.scalar(DataType.FLOAT64, value));
  }
}
