package io.benday.pass;

/** How much rewriting is done. Each level includes those before it, and none is mandatory. */
public enum PatternLevel {
  /** No patterns, and none of a device's layouts and fusions. */
  NONE,
  /** Rewrites that leave every bit of the results as it was. */
  MINIMAL,
  /** Also those that change rounding. */
  DEFAULT,
  /** Also those that pay only for some models. */
  ALL
}
