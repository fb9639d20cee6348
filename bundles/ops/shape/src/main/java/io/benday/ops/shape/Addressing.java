package io.benday.ops.shape;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.Shape;

/**
 * A way for input 1 to name places in input 0, which a gather and its scatter share. Each place is
 * a run of elements.
 */
interface Addressing {
  /** Checks the indices, and returns the shape of all that they name. */
  Shape namedShape(Operands operands);

  /** Visits each named place, in the order of the indices. */
  void forEachRun(Invocation call, Gather.Run run);
}
