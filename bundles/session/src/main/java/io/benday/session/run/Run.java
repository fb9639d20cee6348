package io.benday.session.run;

import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.error.RunCancelledException;
import io.benday.ir.Node;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One call of a session: when it must stop, and who takes its timings. */
public final class Run implements RunContext {
  /** Takes the time of each node that runs. */
  public interface Recorder {
    void record(Node node, String kernel, long nanos);
  }

  private final Engine engine;
  private final @Nullable Duration deadline;
  private final @Nullable Recorder recorder;
  private final long startNanos;
  private final long allowedNanos;

  Run(Engine engine, @Nullable Duration deadline, @Nullable Recorder recorder) {
    this.engine = engine;
    this.deadline = deadline;
    this.recorder = recorder;
    this.startNanos = deadline == null ? 0 : System.nanoTime();
    this.allowedNanos = deadline == null ? 0 : TimeUnit.NANOSECONDS.convert(deadline);
  }

  @Override
  public State state() {
    return engine.state;
  }

  @Override
  public void checkCancelled() {
    engine.requireOpen();
    if (Thread.currentThread().isInterrupted()) {
      throw new RunCancelledException("the run was interrupted");
    }
    if (deadline != null && System.nanoTime() - startNanos >= allowedNanos) {
      throw new RunCancelledException(
          "the run passed its deadline of " + TimeUnit.MILLISECONDS.convert(deadline) + " ms");
    }
  }

  @Override
  public boolean isProfiling() {
    return recorder != null;
  }

  @Override
  public void record(Node node, String kernel, long nanos) {
    if (recorder != null) {
      recorder.record(node, kernel, nanos);
    }
  }
}
