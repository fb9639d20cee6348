package io.benday.op;

import io.benday.ir.Node;
import io.benday.ir.Value;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** An op that acts differently in training, as batch normalisation and dropout do. */
@ConsumerType
public interface TrainingAware {
  /** Returns whether an input is a running statistic: state, which no gradient trains. */
  default boolean isRunningState(int input) {
    return false;
  }

  /** Emits what such an input becomes after each step, if this node moves it. */
  default Optional<Value> nextState(Emitter emitter, Node node, int input) {
    return Optional.empty();
  }

  /**
   * Returns a value for each of the node's outputs as inference computes it, or an empty list to
   * keep the node. The result may be saved, so what it emits follows the node's own opset.
   */
  List<Value> forInference(Expansion expansion);
}
