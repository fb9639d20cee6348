package io.benday.examples.finetune;

import io.benday.data.Dataset;
import io.benday.examples.embeddings.MiniLm;
import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Teaches MiniLM to sort messages by topic, saves it, and classifies sentences with the saved file:
 * the arguments, or else the held-out ones.
 */
public final class FineTune {
  /**
   * All of the encoder but its last layer, number 5. The exporter lost the names of the matrices:
   * they are numbered in order of use, and those of the last layer start at 950.
   */
  static final SessionOptions MOSTLY_FROZEN =
      SessionOptions.defaults()
          .withFrozen(
              "embeddings.*", "encoder.layer.[0-4].*", "onnx::MatMul_8*", "onnx::MatMul_9[0-4]?");

  private static final String LABEL = "topic";
  private static final int EPOCHS = 5;
  private static final int BATCH_SIZE = 8;
  private static final double LEARNING_RATE = 5e-4;

  private final MiniLm miniLm;

  FineTune() throws IOException {
    miniLm = new MiniLm();
  }

  public static void main(String[] args) throws IOException {
    Path file = Path.of("topics.onnx");
    FineTune example = new FineTune();
    Model untrained = ClassifierHead.addTo(MiniLm.readModel(), Topic.values().length);
    example.train(untrained, MOSTLY_FROZEN, file);
    System.out.println("saved " + file);

    List<String> sentences = args.length > 0 ? List.of(args) : Message.texts(Message.HELD_OUT);
    List<Topic> topics = example.classify(file, sentences);
    for (int i = 0; i < sentences.size(); i++) {
      System.out.printf("%-8s  %s%n", topics.get(i), sentences.get(i));
    }
  }

  /** Trains, saves, and returns the mean loss of each epoch. */
  List<Double> train(Model model, SessionOptions options, Path file) {
    Dataset data = dataset(Message.TRAINING);
    List<Double> losses = new ArrayList<>();
    try (TrainingSession session =
        TrainingSession.open(
            model, Loss.crossEntropy(LABEL), Optimizer.adamW(LEARNING_RATE), options)) {
      for (int epoch = 1; epoch <= EPOCHS; epoch++) {
        double sum = 0;
        // 36 rows leave a last batch of 4, for which the session compiles a second plan.
        for (Map<String, Tensor> batch : data.shuffled(/* seed= */ epoch).batches(BATCH_SIZE)) {
          sum += session.step(batch).loss();
        }
        losses.add(sum / Math.ceilDiv(data.rowCount(), BATCH_SIZE));
        System.out.printf(Locale.ROOT, "epoch %d  loss %.3f%n", epoch, losses.getLast());
      }
      session.save(file);
    }
    return losses;
  }

  /** The saved file is plain ONNX: it has no label input, loss or optimizer. */
  List<Topic> classify(Path file, List<String> sentences) {
    Tensor logits;
    try (InferenceSession session = InferenceSession.open(file)) {
      logits = session.run(miniLm.inputs(sentences)).first();
    }
    List<Topic> topics = new ArrayList<>();
    for (int row = 0; row < sentences.size(); row++) {
      Tensor scores = logits.rows(row, row + 1);
      Comparator<Topic> byScore =
          Comparator.comparingDouble(topic -> scores.getDouble(topic.label()));
      topics.add(Collections.max(Arrays.asList(Topic.values()), byScore));
    }
    return topics;
  }

  private Dataset dataset(List<Message> messages) {
    long[] labels = messages.stream().mapToLong(message -> message.topic().label()).toArray();
    return Dataset.of(miniLm.inputs(Message.texts(messages)))
        .join(Dataset.of(Map.of(LABEL, Tensor.of(labels))));
  }
}
