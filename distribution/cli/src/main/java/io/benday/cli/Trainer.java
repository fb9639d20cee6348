package io.benday.cli;

import io.benday.cli.Batches.Batch;
import io.benday.error.RunFailedException;
import io.benday.session.Outputs;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/** Takes a training session through passes over a data set. */
record Trainer(TrainingSession session, int batchSize) {
  /** How a model does on some rows. There is an accuracy if their labels are classes. */
  record Score(double loss, OptionalDouble accuracy) {}

  /** Takes a step for each batch, and returns the mean loss of the rows. */
  double epoch(int number, Batches data) {
    double sum = 0;
    int step = 0;
    for (Batch batch : data.ofSize(batchSize)) {
      double loss = session.step(batch.tensors()).loss();
      step++;
      if (!Double.isFinite(loss)) {
        throw diverged("the loss is %s at step %d of epoch %d".formatted(loss, step, number));
      }
      sum += loss * batch.rows();
    }
    return sum / data.rows();
  }

  /** The last update has no loss after it that would show it to have gone wrong. */
  void requireNoNanWeights() {
    session
        .weights()
        .forEach(
            (name, weight) -> {
              for (long index = 0; index < weight.size(); index++) {
                if (Double.isNaN(weight.getDouble(index))) {
                  throw diverged("weight '" + name + "' holds NaN after the last step");
                }
              }
            });
  }

  private static RunFailedException diverged(String symptom) {
    return new RunFailedException(
        symptom + ", so nothing was saved; try a lower --lr, and look for NaN in the data");
  }

  Score score(Batches data, Optional<String> classLabel) {
    double loss = 0;
    double accuracy = 0;
    for (Batch batch : data.ofSize(batchSize)) {
      Outputs outputs = session.evaluate(batch.tensors());
      double share = (double) batch.rows() / data.rows();
      loss += share * outputs.loss();
      if (classLabel.isPresent()) {
        Tensor classes = Objects.requireNonNull(batch.tensors().get(classLabel.get()));
        accuracy += share * accuracy(outputs.first(), classes);
      }
    }
    return new Score(
        loss, classLabel.isPresent() ? OptionalDouble.of(accuracy) : OptionalDouble.empty());
  }

  /** Returns the share of classes {@code [N, ...]} that win among logits {@code [N, C, ...]}. */
  static double accuracy(Tensor logits, Tensor classes) {
    long classCount = logits.shape().dim(1);
    long inner = logits.shape().size(2, logits.shape().rank());
    long right = 0;
    for (long position = 0; position < classes.size(); position++) {
      long start = position / inner * classCount * inner + position % inner;
      long best = 0;
      for (long candidate = 1; candidate < classCount; candidate++) {
        if (logits.getDouble(start + candidate * inner) > logits.getDouble(start + best * inner)) {
          best = candidate;
        }
      }
      right += best == classes.getLong(position) ? 1 : 0;
    }
    return (double) right / classes.size();
  }
}
