package io.benday.tile.elementwise;

/**
 * Which broadcast vertices a binary op may use.
 *
 * @param analyses whether to look for patterns in an operand that repeats elements
 * @param commutes whether the first operand may be the broadcast one
 */
public record Shortcuts(boolean analyses, boolean commutes, Vectors vectors) {
  /** The classes of op that the vector vertices are written for. */
  public enum Vectors {
    NONE,
    ARITHMETIC,
    DIVISION
  }

  static final Shortcuts NONE = new Shortcuts(false, false, Vectors.NONE);
}
