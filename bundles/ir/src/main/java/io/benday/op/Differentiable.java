package io.benday.op;

import org.osgi.annotation.versioning.ConsumerType;

/** An op with a gradient, which is built of ordinary ops. */
@ConsumerType
public interface Differentiable {
  /** Emits the gradient of each input that the pass {@linkplain Backward#needs needs}. */
  void differentiate(Backward pass);

  /** Returns whether gradients flow to an input. None do to a shape, an index or a setting. */
  default boolean isDifferentiable(int input) {
    return true;
  }
}
