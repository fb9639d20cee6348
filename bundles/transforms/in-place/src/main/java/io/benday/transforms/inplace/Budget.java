package io.benday.transforms.inplace;

/**
 * Bounds the work of a pass, in steps of about constant cost. Each proposal has a small allowance,
 * and beyond that draws on one reserve. So a few may look at the whole graph, but not all of them.
 */
final class Budget {
  /** Ends the work on a proposal that costs too much. */
  static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exceeded() {
      super(null, null, false, false);
    }
  }

  private final long allowance;
  private long reserve;
  private long allowanceLeft;

  Budget(long allowance, long reserve) {
    this.allowance = allowance;
    this.reserve = reserve;
  }

  void startProposal() {
    allowanceLeft = allowance;
  }

  /** Pays for work before it is done. Work that is refused costs nothing. */
  void spend(long steps) {
    long fromReserve = Math.max(0, steps - allowanceLeft);
    if (fromReserve > reserve) {
      throw new Exceeded();
    }
    reserve -= fromReserve;
    allowanceLeft -= steps - fromReserve;
  }
}
