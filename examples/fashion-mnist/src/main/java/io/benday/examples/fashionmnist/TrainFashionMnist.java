package io.benday.examples.fashionmnist;

import static io.benday.examples.fashionmnist.FashionMnist.LABEL;
import static java.util.Objects.requireNonNull;

import io.benday.data.Dataset;
import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.session.InferenceSession;
import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/**
 * Trains {@link ConvNet}, saves it, and scores the saved file on the test images. Arguments, each
 * optional: the data's folder, the file to write, and the number of epochs.
 */
public final class TrainFashionMnist {
  private static final int BATCH_SIZE = 64;
  private static final double LEARNING_RATE = 0.002;
  private static final int STEPS_BETWEEN_LINES = 200;

  private TrainFashionMnist() {}

  public static void main(String[] args) {
    try {
      Path folder = args.length > 0 ? Path.of(args[0]) : FashionMnist.DEBIAN_FOLDER;
      Path file = Path.of(args.length > 1 ? args[1] : "fashion-mnist.onnx");
      int epochs = args.length > 2 ? epochs(args[2]) : 3;

      FashionMnist data = FashionMnist.open(folder);
      train(data.training(), epochs, file);
      System.out.println("saved " + file);
      System.out.printf(Locale.ROOT, "test accuracy %.4f%n", accuracy(file, data.test()));
    } catch (BendayException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(2);
    }
  }

  static void train(Dataset data, int epochs, Path file) {
    // A rate that falls to 0 lets the weights settle.
    long steps = epochs * Math.ceilDiv(data.rowCount(), BATCH_SIZE);
    Optimizer adam =
        Optimizer.adam(LEARNING_RATE).withSchedule(LearningRateSchedule.cosine(Math.max(steps, 1)));

    try (TrainingSession session =
        TrainingSession.open(ConvNet.build(/* seed= */ 0), Loss.crossEntropy(LABEL), adam)) {
      double recentLosses = 0;
      for (int epoch = 1; epoch <= epochs; epoch++) {
        for (Map<String, Tensor> batch : data.shuffled(/* seed= */ epoch).batches(BATCH_SIZE)) {
          recentLosses += session.step(batch).loss();
          if (session.stepCount() % STEPS_BETWEEN_LINES == 0) {
            System.out.printf(
                Locale.ROOT,
                "epoch %d  step %4d/%d  loss %.3f%n",
                epoch,
                session.stepCount(),
                steps,
                recentLosses / STEPS_BETWEEN_LINES);
            recentLosses = 0;
          }
        }
      }
      session.save(file);
    }
  }

  /** Returns the share of rows whose label gets the highest score. */
  static double accuracy(Path file, Dataset data) {
    long right = 0;
    try (InferenceSession session = InferenceSession.open(file)) {
      for (Map<String, Tensor> batch : data.batches(BATCH_SIZE)) {
        Tensor scores = session.run(requireNonNull(batch.get(ConvNet.IMAGE))).first();
        Tensor labels = requireNonNull(batch.get(LABEL));
        for (int row = 0; row < labels.size(); row++) {
          if (highest(scores.rows(row, row + 1).toFloatArray()) == labels.getLong(row)) {
            right++;
          }
        }
      }
    }
    return (double) right / data.rowCount();
  }

  private static int highest(float[] scores) {
    int best = 0;
    for (int i = 1; i < scores.length; i++) {
      best = scores[i] > scores[best] ? i : best;
    }
    return best;
  }

  private static int epochs(String argument) {
    if (!argument.matches("[0-9]{1,6}")) {
      throw new InvalidInputException(
          "the third argument counts epochs, but is '" + argument + "'");
    }
    return Integer.parseInt(argument);
  }
}
