package io.benday.tile.ops;

/** How {@link Reductions#reduce} makes one element of many. Integers wrap on overflow. */
public enum Reduction {
  /** The sum: 0 if there is no element. */
  ADD,
  /** The product: 1 if there is no element. */
  MUL,

  /** The greatest: NaN if any is NaN, and the type's least if there is none. Of booleans, "or". */
  MAX,

  /** The least: NaN if any is NaN, and the type's greatest if there is none. Of booleans, "and". */
  MIN,
  /** The sum of the squares. */
  SQUARE_ADD,
  /** The sum of the absolute values. */
  ABSOLUTE_ADD,

  /**
   * The mean. That of integers truncates towards zero. That of nothing is NaN, or for integers 0.
   */
  MEAN,
  /** The mean of the squares. */
  SQUARE_MEAN
}
