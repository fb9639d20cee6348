package io.benday.ir;

import java.util.OptionalInt;

/**
 * Lets a node's results share memory with its inputs. It is a permission: ordering constraints make
 * it safe, erasing it changes no result, and a device may decline it.
 *
 * @param name PopART's name for this form of the op, such as {@code AddLhsInplace}
 * @param overwritten the input that the first output is written over; absent if nothing is written
 */
public record InPlace(String name, OptionalInt overwritten) {
  /** Returns the form of an op whose results only refer to its inputs' elements. */
  public static InPlace view(String name) {
    return new InPlace(name, OptionalInt.empty());
  }

  /** Returns the form of an op that writes its first output over the input at that position. */
  public static InPlace overwriting(String name, int input) {
    return new InPlace(name, OptionalInt.of(input));
  }
}
