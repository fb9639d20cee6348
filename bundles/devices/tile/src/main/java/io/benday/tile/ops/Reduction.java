package io.benday.tile.ops;

/** How {@link Reductions#reduce} makes one element of many. Integers wrap on overflow. */
public enum Reduction {
  ADD,
  MUL,

  /** The greatest: NaN if any is NaN, and the type's least if there is none. Of booleans, "or". */
  MAX,

  /** The least: NaN if any is NaN, and the type's greatest if there is none. Of booleans, "and". */
  MIN,
  SQUARE_ADD,
  ABSOLUTE_ADD,

  /** That of integers truncates towards zero. That of nothing is NaN, or for integers 0. */
  MEAN,
  SQUARE_MEAN
}
