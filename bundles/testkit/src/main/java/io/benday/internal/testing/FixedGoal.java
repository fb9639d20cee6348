package io.benday.internal.testing;

import io.benday.pass.TrainingGoal;
import java.util.Map;
import java.util.Set;

/** A training goal as plain data, for a transform that is tested without a session. */
public record FixedGoal(
    String loss,
    Set<String> anchoredGradients,
    String updateRule,
    Map<String, Double> hyperParameters,
    Set<String> ruleVariants)
    implements TrainingGoal {}
