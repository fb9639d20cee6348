package io.benday.session.flow;

/** What a step keeps of the values that a tensor takes in its runs. */
public sealed interface Anchor {
  /** Those of the last batch in each period. */
  record Every(int period) implements Anchor {}

  record Final() implements Anchor {}

  record Sum() implements Anchor {}
}
