package io.benday.session;

import io.benday.device.Plan;
import io.benday.remote.RemoteBuffer;
import java.util.SortedMap;

/** What compiling for one set of input shapes gave. */
public final class PreparedPlan {
  private final long peakBytes;
  private final SortedMap<Integer, RemoteBuffer> remoteBuffers;

  PreparedPlan(Plan plan) {
    this.peakBytes = plan.peakBytes();
    this.remoteBuffers = plan.remoteBuffers();
  }

  /** Returns the planned peak of activations, gradients and scratch, without weights and state. */
  public long peakBytes() {
    return peakBytes;
  }

  /** Returns the remote buffers that the plan loads or stores, by id. */
  public SortedMap<Integer, RemoteBuffer> remoteBuffers() {
    return remoteBuffers;
  }
}
