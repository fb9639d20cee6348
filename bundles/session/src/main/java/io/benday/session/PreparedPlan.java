package io.benday.session;

import io.benday.device.Plan;

/** What compiling for one set of input shapes gave. */
public final class PreparedPlan {
  private final long peakBytes;

  PreparedPlan(Plan plan) {
    this.peakBytes = plan.peakBytes();
  }

  /** Returns the planned peak of activations, gradients and scratch, without weights and state. */
  public long peakBytes() {
    return peakBytes;
  }
}
