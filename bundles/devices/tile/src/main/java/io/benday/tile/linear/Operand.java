package io.benday.tile.linear;

/** The three tensors of a {@link Contraction}. */
public enum Operand {
  LEFT,
  RIGHT,
  RESULT
}
