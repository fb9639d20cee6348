package io.benday.session.run;

import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.Simulation;
import io.benday.device.State;
import io.benday.error.RunCancelledException;
import io.benday.ir.Node;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One call of a session: when it must stop, and who takes its timings. */
public final class Run implements RunContext {
  /** Takes what the device tells about each run of a call. */
  public interface Recorder {
    /**
     * Is told before a plan runs.
     *
     * @param microBatches 0 for a run that is not one of a series
     */
    void begin(Plan plan, int microBatches);

    void turnTo(int microBatch);

    void record(Node node, String kernel, long nanos);

    void record(Simulation simulation);
  }

  private final Engine engine;
  private final @Nullable Duration deadline;
  private final @Nullable Recorder recorder;
  private final IntConsumer turns;
  private final long startNanos;
  private final long allowedNanos;

  Run(Engine engine, @Nullable Duration deadline, @Nullable Recorder recorder) {
    this.engine = engine;
    this.deadline = deadline;
    this.recorder = recorder;
    this.startNanos = deadline == null ? 0 : System.nanoTime();
    this.allowedNanos = deadline == null ? 0 : TimeUnit.NANOSECONDS.convert(deadline);
    this.turns = _ -> {};
  }

  private Run(Run call, IntConsumer turns) {
    this.engine = call.engine;
    this.deadline = call.deadline;
    this.recorder = call.recorder;
    this.startNanos = call.startNanos;
    this.allowedNanos = call.allowedNanos;
    this.turns = turns;
  }

  /** Returns the same call, with something to do whenever the device turns to a micro-batch. */
  Run onEachTurn(IntConsumer action) {
    return new Run(this, action);
  }

  @Override
  public void turnTo(int microBatch) {
    turns.accept(microBatch);
    if (recorder != null) {
      recorder.turnTo(microBatch);
    }
  }

  void begin(Plan plan, int microBatches) {
    if (recorder != null) {
      recorder.begin(plan, microBatches);
    }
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

  @Override
  public void record(Simulation simulation) {
    if (recorder != null) {
      recorder.record(simulation);
    }
  }
}
