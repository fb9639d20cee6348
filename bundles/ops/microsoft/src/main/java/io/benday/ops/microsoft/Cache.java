package io.benday.ops.microsoft;

import io.benday.error.InvalidInputException;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * The keys or values of earlier runs, as [batch, heads, tokens, size].
 *
 * @param length how many tokens it holds. A buffer of fixed size has room for more.
 */
record Cache(Expansion parts, @Nullable Value past, long length, boolean isFixed) {
  private static final int TOKEN_AXIS = 2;

  static Cache empty(Expansion parts) {
    return new Cache(parts, null, 0, /* isFixed= */ false);
  }

  /** Reads a cache, which is a buffer of fixed size if the input with its length is given. */
  static Cache of(Expansion parts, Value past, int lengthInput) {
    if (!parts.has(lengthInput)) {
      return new Cache(parts, past, past.shape().dim(TOKEN_AXIS), /* isFixed= */ false);
    }
    Tensor length = parts.known(lengthInput);
    if (length.size() != 1) {
      throw parts.invalid("past_sequence_length must be one number, but is " + length.type());
    }
    return new Cache(parts, past, length.getLong(0), /* isFixed= */ true);
  }

  /** Emits the tokens that it holds, followed by the new ones. */
  Value followedBy(Value added) {
    if (past == null) {
      return added;
    }
    if (!isFixed) {
      return Spelling.concat(parts, TOKEN_AXIS, past, added);
    }
    long room = past.shape().dim(TOKEN_AXIS);
    long tokens = added.shape().dim(TOKEN_AXIS);
    if (length < 0 || length + tokens > room) {
      throw new InvalidInputException(
          "past_sequence_length is %d, so %d more tokens do not fit in a buffer for %d"
              .formatted(length, tokens, room));
    }
    return Spelling.concat(
        parts, TOKEN_AXIS, Spelling.slice(parts, past, TOKEN_AXIS, 0, length), added);
  }

  /** Emits the next run's cache, given what {@link #followedBy} gave. */
  Value present(Value all) {
    if (past == null || !isFixed) {
      return all;
    }
    Value unused =
        Spelling.slice(parts, past, TOKEN_AXIS, all.shape().dim(TOKEN_AXIS), Long.MAX_VALUE);
    return Spelling.concat(parts, TOKEN_AXIS, all, unused);
  }
}
