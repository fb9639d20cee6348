package io.benday.ir;

/** What a user asks to happen to a forward node's results, where the backward pass needs them. */
public enum Recomputation {
  /** The session's options decide. */
  UNDEFINED,

  /** They are kept. */
  CHECKPOINT,

  /** They are dropped, and computed again. */
  RECOMPUTE
}
