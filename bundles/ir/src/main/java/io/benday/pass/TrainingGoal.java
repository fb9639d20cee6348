package io.benday.pass;

import java.util.Map;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What a training graph is to do, as plain data. The graph's variables are the weights to train.
 *
 * <p>Differentiation leaves the gradient of each variable that the loss depends on as a graph
 * output, under {@link #gradientName}. The optimizer turns those into updates, and removes the
 * outputs that the user did not ask for.
 */
@ProviderType
public interface TrainingGoal {
  /** Returns the name of a value's gradient. */
  static String gradientName(String valueName) {
    return "Gradient___" + valueName;
  }

  /**
   * Returns the name of the state that holds a hyper-parameter. It is a float64 of rank 0, which
   * the session may replace between steps.
   */
  static String hyperParameterName(String hyperParameter) {
    return "HyperParameter___" + hyperParameter;
  }

  /** Returns the name of the graph output, of one element, that is to be minimised. */
  String loss();

  /** Returns the names of the values whose gradients the user asks for as outputs. */
  Set<String> anchoredGradients();

  /** Returns the name of the optimizer's rule, such as {@code sgd}. */
  String updateRule();

  /**
   * Returns the first value of each of the rule's hyper-parameters, by its name in PyTorch. One
   * that is left out is switched off, and costs nothing.
   */
  Map<String, Double> hyperParameters();

  /** Returns the variants of the rule that are switched on, such as {@code nesterov}. */
  Set<String> ruleVariants();
}
