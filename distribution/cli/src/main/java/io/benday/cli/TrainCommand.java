package io.benday.cli;

import io.benday.cli.Trainer.Score;
import io.benday.ir.Model;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday train}. */
@Command(description = "Trains a model's weights, and writes plain ONNX for inference.")
final class TrainCommand extends Subcommand {
  private static final int DEFAULT_BATCH_SIZE = 32;

  private record Epoch(int number, double loss, Optional<Score> validation, double seconds) {
    Json toJson() {
      Json json = new Json().with("epoch", number).with("loss", loss).with("seconds", seconds);
      validation.ifPresent(
          score -> {
            json.with("validationLoss", score.loss());
            score.accuracy().ifPresent(accuracy -> json.with("validationAccuracy", accuracy));
          });
      return json;
    }

    String scores() {
      StringBuilder text = new StringBuilder("loss " + Units.significant(loss));
      validation.ifPresent(
          score -> {
            text.append("  validation loss ").append(Units.significant(score.loss()));
            score.accuracy().ifPresent(it -> text.append("  accuracy " + Units.decimal(it, 3)));
          });
      return text.toString();
    }
  }

  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();

  @Option(
      names = "--data",
      order = 1,
      required = true,
      paramLabel = "FILE",
      description = "The inputs and the label, by name, with a row for each example.")
  Path dataFile = Path.of("");

  @Option(
      names = "--output",
      order = 2,
      required = true,
      paramLabel = "FILE",
      description = "Where the trained model goes.")
  Path output = Path.of("");

  @Option(
      names = "--epochs",
      order = 3,
      paramLabel = "N",
      description = "Passes over the data. Default: 1.")
  int epochCount = 1;

  @Option(
      names = "--validate",
      order = 4,
      paramLabel = "FILE",
      description = "Held-out rows, which are scored after each epoch.")
  @Nullable Path validationFile;

  @Option(names = "--no-shuffle", order = 5, description = "Take the rows in the file's order.")
  boolean inOrder;

  @Option(
      names = "--seed",
      order = 6,
      paramLabel = "N",
      description = "Decides the order of the rows. Default: 0.")
  long seed;

  TrainCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  int execute() {
    require(epochCount >= 1, "--epochs must be 1 or more, not " + epochCount);
    DataFiles.requireWritable("--output", output);
    SessionOptions options = sessionFlags.options();
    Model model = modelFlags.read();
    try (TrainingSession session = trainingFlags.open(host.benday(), model, options)) {
      DataSetReader reader =
          new DataSetReader(
              modelFlags.inputs(model, session),
              modelFlags.shapes(model).keySet(),
              trainingFlags.label(),
              console);
      Trainer trainer = new Trainer(session, batchSize(reader.fixedBatchSize()));
      List<Epoch> epochs = train(trainer, reader);
      trainer.requireNoNanWeights();
      session.save(output);
      report(
          () ->
              new Json()
                  .with("epochs", epochs.stream().map(Epoch::toJson).toList())
                  .with("file", output.toString()),
          () -> "wrote " + output + ": " + epochs.getLast().scores());
    }
    return ExitStatus.DONE;
  }

  private int batchSize(OptionalInt fixed) {
    int size = trainingFlags.batchSize().orElse(fixed.orElse(DEFAULT_BATCH_SIZE));
    require(
        size == fixed.orElse(size),
        "--batch-size is %d, but the inputs' shapes fix it at %d; leave the flag out"
            .formatted(size, fixed.orElse(size)));
    return size;
  }

  private List<Epoch> train(Trainer trainer, DataSetReader reader) {
    Batches rows = reader.read(dataFile);
    Optional<Batches> heldOut =
        Optional.ofNullable(validationFile).map(reader::read).map(reader::usable);
    Random random = new Random(seed);
    List<Epoch> epochs = new ArrayList<>();
    for (int number = 1; number <= epochCount; number++) {
      long start = System.nanoTime();
      double loss = trainer.epoch(number, reader.usable(inOrder ? rows : rows.shuffled(random)));
      Optional<Score> score = heldOut.map(it -> trainer.score(it, trainingFlags.classLabel()));
      Epoch epoch = new Epoch(number, loss, score, (System.nanoTime() - start) / 1e9);
      epochs.add(epoch);
      console.log(
          "epoch %d/%d  %s  %s s"
              .formatted(number, epochCount, epoch.scores(), Units.decimal(epoch.seconds(), 1)));
    }
    return epochs;
  }
}
