package io.benday.cli.train;

import io.benday.cli.train.Batches.Batch;
import io.benday.cli.train.Progress.Epoch;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;

/**
 * Takes a training session through passes over a data set, from wherever its progress stands.
 *
 * @param heldOut rows that are scored after each epoch
 * @param shuffleSeed absent if the rows keep their order
 * @param stepper takes the session through one step, and returns the loss
 */
public record Trainer(
    TrainingSession session,
    Batches rows,
    Optional<Batches> heldOut,
    Batching batching,
    Optional<ClassLabel> classLabel,
    OptionalLong shuffleSeed,
    ToDoubleFunction<Map<String, Tensor>> stepper) {

  /** Takes its steps in this process. */
  public Trainer(
      TrainingSession session,
      Batches rows,
      Optional<Batches> heldOut,
      Batching batching,
      Optional<ClassLabel> classLabel,
      OptionalLong shuffleSeed) {
    this(
        session, rows, heldOut, batching, classLabel, shuffleSeed, fed -> session.step(fed).loss());
  }

  Trainer steppingWith(ToDoubleFunction<Map<String, Tensor>> other) {
    return new Trainer(session, rows, heldOut, batching, classLabel, shuffleSeed, other);
  }

  /** Is told of the moments at which the session and the progress agree. */
  public interface Listener {
    default void stepped(int rowCount) {}

    void finished(Epoch epoch);
  }

  public long stepsPerEpoch() {
    return batching.count(rows);
  }

  /**
   * Trains until that many epochs are finished, and then returns true; or until told to stop.
   *
   * @throws Divergence if the loss is NaN or infinite
   */
  public boolean train(int epochs, Progress progress, Listener listener, BooleanSupplier stop) {
    while (progress.epoch() <= epochs) {
      Batches ordered = orderOf(progress.epoch());
      while (progress.batches() < stepsPerEpoch()) {
        if (stop.getAsBoolean()) {
          return false;
        }
        listener.stepped(step(ordered, progress));
      }
      Optional<Epoch> epoch = finish(progress, stop);
      if (epoch.isEmpty()) {
        return false;
      }
      listener.finished(epoch.get());
    }
    return true;
  }

  /** An epoch's order follows from the seed and its number alone, so a resumed run finds it. */
  private Batches orderOf(int epoch) {
    if (shuffleSeed.isEmpty()) {
      return rows;
    }
    // Scrambled, so that seed 1's first epoch is not seed 0's second.
    return rows.shuffled(new Random(shuffleSeed.getAsLong()).nextLong() + epoch);
  }

  private int step(Batches ordered, Progress progress) {
    long start = System.nanoTime();
    Batch batch = batching.batch(ordered, progress.batches());
    long weight = weightOf(batch);
    if (weight == 0) {
      progress.skipBatch();
      return batch.rows();
    }
    Optimizer optimizer = session.optimizer();
    long updates = progress.curve().steps() * batching.batchesPerStep();
    double learningRate = optimizer.learningRate() * optimizer.schedule().factorAt(updates);
    double loss = stepper.applyAsDouble(batching.fed(batch));
    if (!Double.isFinite(loss)) {
      throw new Divergence(
          "the loss is %s at step %d of epoch %d"
              .formatted(loss, progress.batches() + 1, progress.epoch()));
    }
    progress.addStep(loss, weight, learningRate);
    progress.addTime(System.nanoTime() - start);
    return batch.rows();
  }

  /** Returns what a batch's loss is the mean of. One with nothing but ignored labels has none. */
  private long weightOf(Batch batch) {
    return classLabel.map(label -> label.counted(batch.tensors())).orElse((long) batch.rows());
  }

  private Optional<Epoch> finish(Progress progress, BooleanSupplier stop) {
    if (heldOut.isEmpty()) {
      return Optional.of(progress.endEpoch(null, null));
    }
    long start = System.nanoTime();
    Batching parts = batching.forEvaluation();
    double loss = 0;
    double right = 0;
    double total = 0;
    for (long index = 0; index < parts.count(heldOut.get()); index++) {
      if (stop.getAsBoolean()) {
        return Optional.empty();
      }
      Batch batch = parts.batch(heldOut.get(), index);
      double weight = (double) weightOf(batch);
      if (weight > 0) {
        Outputs outputs = session.evaluate(batch.tensors());
        loss += weight * outputs.loss();
        right += classLabel.map(label -> label.right(outputs.first(), batch.tensors())).orElse(0L);
        total += weight;
      }
    }
    progress.addTime(System.nanoTime() - start);
    return Optional.of(
        progress.endEpoch(loss / total, classLabel.isEmpty() ? null : right / total));
  }
}
