package io.benday.pass;

import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What a training graph is to do. The graph's variables are the weights to train.
 *
 * <p>Differentiation leaves each variable's gradient as a graph output, under {@link
 * #gradientName}. The optimizer turns those into updates, and removes the outputs that the user did
 * not ask for.
 */
@ProviderType
public interface TrainingGoal {
  /** Returns the name of a value's gradient. */
  static String gradientName(String valueName) {
    return "Gradient___" + valueName;
  }

  /** Returns the name of the graph output, of one element, that is to be minimised. */
  String loss();

  /** Returns the names of the values whose gradients the user asks for as outputs. */
  Set<String> anchoredGradients();
}
