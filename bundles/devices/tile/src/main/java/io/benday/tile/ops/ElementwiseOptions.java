package io.benday.tile.ops;

/** How {@link ElementwiseOps} plans a binary op. Immutable. */
public final class ElementwiseOptions {
  /** Uses vector broadcasts. */
  public static final ElementwiseOptions DEFAULT =
      new ElementwiseOptions(/* vectorBroadcasts= */ true);

  private final boolean vectorBroadcasts;

  private ElementwiseOptions(boolean vectorBroadcasts) {
    this.vectorBroadcasts = vectorBroadcasts;
  }

  /**
   * Returns whether to look for vertices that read a broadcast operand as it is, without copying it
   * out to full size.
   */
  public boolean usesVectorBroadcasts() {
    return vectorBroadcasts;
  }

  /** Sets {@link #usesVectorBroadcasts}. */
  public ElementwiseOptions withVectorBroadcasts(boolean uses) {
    return new ElementwiseOptions(uses);
  }
}
