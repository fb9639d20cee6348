package io.benday.op;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * An op that computes each element of its one output from the elements at the same place in its
 * inputs, which broadcast by NumPy's rule. A pass may thus apply it to a tensor piece by piece.
 */
@ConsumerType
public interface Elementwise {
  /** Returns false for a node that lines its inputs up in another way, as old opsets allow. */
  default boolean isElementwise(Operands operands) {
    return true;
  }
}
