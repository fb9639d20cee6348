package io.benday.spark.cluster;

import io.benday.onnx.Onnx;
import io.benday.session.Gradients;
import io.benday.session.TrainingSession;
import io.benday.spark.Training;
import io.benday.tensor.Tensor;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An executor's training sessions, one for each task that runs at once. It is broadcast, so that
 * plans stay compiled from step to step. A task first overwrites all that its result depends on, so
 * it gives the same in any session, and when it is retried.
 */
final class Workers implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1L;

  private final byte[] onnx;
  private final byte[] training;
  private final int tasks;
  private transient @Nullable Deque<TrainingSession> idle;

  Workers(byte[] onnx, Training training, int tasks) {
    this.onnx = onnx;
    this.training = Closure.write(training);
    this.tasks = tasks;
  }

  /** Returns the gradients of one task's rows. */
  Gradients gradients(Map<String, Tensor> weights, long step, int task, byte[] rows) {
    return withSession(
        session -> {
          session.setWeights(weights);
          return session.gradients(Wire.decode(rows), batchNumber(step, task));
        });
  }

  /** Takes a step on each of one task's batches, and returns the state that it ends with. */
  Gradients localSteps(Map<String, Tensor> state, int task, byte[][] batches) {
    return withSession(
        session -> {
          session.restoreState(state);
          double lossSum = 0;
          double weight = 0;
          for (byte[] rows : batches) {
            Gradients own =
                session.gradients(Wire.decode(rows), batchNumber(session.stepCount(), task));
            if (own.lossWeight() > 0) {
              session.applyGradients(own);
              lossSum += own.loss() * own.lossWeight();
              weight += own.lossWeight();
            }
          }
          return new Gradients(Map.of(), session.state(), lossSum / Math.max(1, weight), weight);
        });
  }

  /** Gives each task of each step dropout masks of its own. */
  private long batchNumber(long step, int task) {
    return step * tasks + task;
  }

  private Gradients withSession(Function<TrainingSession, Gradients> work) {
    TrainingSession session = take();
    if (session == null) {
      session =
          Closure.read(training, Training.class)
              .open(Hosting.benday(), Onnx.read(onnx), Hosting.options());
    }
    try {
      return work.apply(session);
    } finally {
      giveBack(session);
    }
  }

  private synchronized @Nullable TrainingSession take() {
    return idle == null ? null : idle.poll();
  }

  private synchronized void giveBack(TrainingSession session) {
    if (idle == null) {
      idle = new ArrayDeque<>();
    }
    idle.push(session);
  }

  /** Spark calls this when it drops the broadcast from memory, which may be while tasks run. */
  @Override
  public void close() {
    for (TrainingSession session = take(); session != null; session = take()) {
      session.close();
    }
  }
}
