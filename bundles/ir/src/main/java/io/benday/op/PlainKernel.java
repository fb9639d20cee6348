package io.benday.op;

import org.osgi.annotation.versioning.ConsumerType;

/** An op's straightforward implementation: the oracle, and every device's fallback. */
@ConsumerType
public interface PlainKernel {
  /** Fills the outputs from the inputs, which it must not change or keep. */
  void evaluate(Invocation call);
}
