package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.session.flow.Anchor;
import org.jspecify.annotations.Nullable;

/**
 * Which of an anchored tensor's values a step returns. Below, B is the batches per step and A the
 * micro-batches in each. A leading dimension of 1 is left out. See {@link DataFlow#withAnchor}.
 */
public final class AnchorReturnType {
  /** Every micro-batch's: {@code [B, A, ...]}. */
  public static final AnchorReturnType ALL = everyN(1);

  /** The last micro-batch's. */
  public static final AnchorReturnType FINAL = new AnchorReturnType(new Anchor.Final());

  /** The sum over all batches and micro-batches. */
  public static final AnchorReturnType SUM = new AnchorReturnType(new Anchor.Sum());

  final Anchor anchor;

  private AnchorReturnType(Anchor anchor) {
    this.anchor = anchor;
  }

  /** Those of the last batch in every {@code n}, which must divide B: {@code [B / n, A, ...]}. */
  public static AnchorReturnType everyN(int n) {
    if (n < 1) {
      throw new InvalidInputException("everyN needs a period of at least 1, not " + n);
    }
    return new AnchorReturnType(new Anchor.Every(n));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AnchorReturnType type && anchor.equals(type.anchor);
  }

  @Override
  public int hashCode() {
    return anchor.hashCode();
  }

  @Override
  public String toString() {
    return anchor.toString();
  }
}
