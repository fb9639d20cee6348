package io.benday.session.run;

import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.Simulation;
import io.benday.device.State;
import io.benday.ir.Node;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One call of a session: the device that all of it runs on, when it must stop, and who takes its
 * timings.
 */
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

  final OpenDevice device;
  private final State state;
  private final Runnable cancellationCheck;
  private final @Nullable Recorder recorder;
  private final IntConsumer turns;

  Run(OpenDevice device, State state, Runnable cancellationCheck) {
    this(device, state, cancellationCheck, null, _ -> {});
  }

  private Run(
      OpenDevice device,
      State state,
      Runnable cancellationCheck,
      @Nullable Recorder recorder,
      IntConsumer turns) {
    this.device = device;
    this.state = state;
    this.cancellationCheck = cancellationCheck;
    this.recorder = recorder;
    this.turns = turns;
  }

  /** Returns the same call, with its nodes timed. */
  public Run recordedBy(Recorder newRecorder) {
    return new Run(device, state, cancellationCheck, newRecorder, turns);
  }

  /** Returns the same call, with something to do whenever the device turns to a micro-batch. */
  Run onEachTurn(IntConsumer action) {
    return new Run(device, state, cancellationCheck, recorder, action);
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
    return state;
  }

  @Override
  public void checkCancelled() {
    cancellationCheck.run();
    device.checkCancelled();
  }

  @Override
  public Evaluator evaluator(OpCatalog ops) {
    return device.subgraphs.evaluator(this);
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
