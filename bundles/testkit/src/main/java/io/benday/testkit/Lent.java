package io.benday.testkit;

import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.error.RunCancelledException;
import java.util.ArrayList;
import java.util.List;

/** What a check lends a device for one run, in a session's place. It notes what it is asked. */
final class Lent implements RunContext {
  final List<Integer> turns = new ArrayList<>();

  private final State state;
  private final long checksAllowed;
  private final Thread owner = Thread.currentThread();
  private long checks;
  private volatile boolean strayed;

  Lent(State state) {
    this(state, Long.MAX_VALUE);
  }

  /** Makes a context whose run is cancelled once the device has asked this many times. */
  Lent(State state, long checksAllowed) {
    this.state = state;
    this.checksAllowed = checksAllowed;
  }

  @Override
  public State state() {
    return state;
  }

  @Override
  public void checkCancelled() {
    if (!Thread.currentThread().equals(owner)) {
      strayed = true;
    } else if (++checks > checksAllowed) {
      throw new RunCancelledException("cancelled by the check");
    }
  }

  @Override
  public void turnTo(int microBatch) {
    turns.add(microBatch);
  }

  boolean wasCancelled() {
    return checks > checksAllowed;
  }

  boolean wasAskedByAnotherThread() {
    return strayed;
  }
}
