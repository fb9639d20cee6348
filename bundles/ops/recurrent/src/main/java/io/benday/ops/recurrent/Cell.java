package io.benday.ops.recurrent;

import io.benday.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One direction's weights, ready to emit a time step. */
interface Cell {
  /** Returns the bias that can be added to the projected inputs of all steps at once, if any. */
  @Nullable Value projectionBias();

  /**
   * Emits one step.
   *
   * @param projected the step's input times the input weights, plus the bias: [batch, gates *
   *     hidden]
   * @param states each [batch, hidden], the hidden state first
   * @return the next states
   */
  List<Value> step(Value projected, List<Value> states);
}
