package io.benday.session;

import io.benday.tensor.Tensor;
import java.util.Map;

/**
 * What the forward and backward passes find on some rows, before any update.
 *
 * <p>Those of a whole batch are the mean of its parts', each weighted by its {@code lossWeight}. Of
 * state that is an integer, take the greatest.
 *
 * @param byWeight the gradient of the mean loss, times any loss scale, by the weight's name
 * @param state what the passes themselves change: running statistics and the random state
 * @param lossWeight as {@link Outputs#lossWeight}
 * @param loss the mean over these rows
 */
public record Gradients(
    Map<String, Tensor> byWeight, Map<String, Tensor> state, double loss, double lossWeight) {
  /** Copies the maps, in no particular order, and shares their tensors. */
  public Gradients {
    byWeight = Map.copyOf(byWeight);
    state = Map.copyOf(state);
  }
}
