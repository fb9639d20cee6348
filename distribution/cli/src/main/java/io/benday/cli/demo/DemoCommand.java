package io.benday.cli.demo;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.DataFiles;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import io.benday.cli.train.Batches;
import io.benday.cli.train.Batching;
import io.benday.cli.train.ClassLabel;
import io.benday.cli.train.Conversion;
import io.benday.cli.train.Progress;
import io.benday.cli.train.Trainer;
import io.benday.data.Table;
import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday demo}. */
@Command(
    description = {
      "Trains a small network on handwritten digits, and prints its accuracy.",
      "It builds the network, trains it on four fifths of the rows, saves it as ONNX, loads that"
          + " file and scores the other fifth. The digits are E. Alpaydin's and C. Kaynak's (1998)."
    })
public final class DemoCommand extends Subcommand {
  private static final String PIXELS = "pixels";
  private static final String DIGIT = "digit";
  private static final int PIXEL_COUNT = 64;
  private static final double DARKEST = 16;
  private static final int HIDDEN = 128;
  private static final int CLASSES = 10;
  private static final int EPOCHS = 20;
  private static final int BATCH_SIZE = 32;
  private static final double LEARNING_RATE = 0.01;

  @Mixin SessionFlags sessionFlags = new SessionFlags();

  @Option(
      names = "--output",
      order = 1,
      paramLabel = "FILE",
      description = "Keep the trained model here.")
  @Nullable Path output;

  @Option(
      names = "--seed",
      order = 2,
      paramLabel = "N",
      description = "Decides the split, the first weights and the order of rows. Default: 0.")
  long seed;

  public DemoCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() throws IOException {
    if (output != null) {
      DataFiles.requireWritable("--output", output);
      return demonstrate(output);
    }
    Path folder = temporaryFolder();
    Path file = folder.resolve("digits.onnx");
    folder.toFile().deleteOnExit();
    file.toFile().deleteOnExit();
    return demonstrate(file);
  }

  private static Path temporaryFolder() {
    try {
      return Files.createTempDirectory("benday-demo-");
    } catch (IOException e) {
      throw new InvalidInputException(
          "the demo saves its model, and %s takes no file; name a file with --output"
              .formatted(System.getProperty("java.io.tmpdir")),
          e);
    }
  }

  private int demonstrate(Path file) throws IOException {
    SessionOptions options = sessionFlags.options();
    Random random = new Random(seed);
    Batches digits = digits().shuffled(seed);
    Batches heldOut = digits.slice(0, digits.rows() / 5);
    Batches training = digits.slice(heldOut.rows(), digits.rows());

    train(network(random), training, options, file);
    double accuracy = accuracy(Onnx.read(file), heldOut, options);

    report(
        () ->
            new Json()
                .with("trainingRows", training.rows())
                .with("heldOutRows", heldOut.rows())
                .with("file", output == null ? null : output.toString())
                .with("accuracy", accuracy),
        () ->
            """
            trained a %d-%d-%d network on %s
            saved it as %s, loaded that, and scored %s
            accuracy %s\
            """
                .formatted(
                    PIXEL_COUNT,
                    HIDDEN,
                    CLASSES,
                    Units.count(training.rows(), "handwritten digit"),
                    output == null ? "ONNX" : output,
                    Units.count(heldOut.rows(), "held-out digit"),
                    Units.decimal(accuracy, 3)));
    return ExitStatus.DONE;
  }

  private static Batches digits() throws IOException {
    try (InputStream in = DemoCommand.class.getResourceAsStream("digits.csv")) {
      Table table = Table.read(Objects.requireNonNull(in), "digits.csv");
      return Batches.of(
          Map.of(
              PIXELS, table.without(DIGIT).toTensor(DataType.FLOAT32),
              DIGIT, table.column(DIGIT, DataType.INT64)),
          Conversion.NONE);
    }
  }

  private Model network(Random random) {
    Builder builder = host.benday().builder();
    Value pixels = builder.input(PIXELS, DataType.FLOAT32, "batch", PIXEL_COUNT);
    Value scaled = builder.mul(pixels, builder.scalarLike(pixels, 1 / DARKEST));
    Value hidden = builder.apply("Relu", dense(builder, "hidden", scaled, HIDDEN, random));
    Shape scores = Shape.of(Shape.UNKNOWN, CLASSES).withLabels(List.of("batch", ""));
    builder.output(
        "logits",
        dense(builder, "head", hidden, CLASSES, random),
        new TensorType(DataType.FLOAT32, scores));
    return builder.build();
  }

  private static Value dense(Builder builder, String name, Value x, int width, Random random) {
    int inputs = Math.toIntExact(x.shape().dim(1));
    float[] weights = new float[inputs * width];
    for (int index = 0; index < weights.length; index++) {
      weights[index] = (float) random.nextGaussian(0, Math.sqrt(2.0 / inputs));
    }
    return builder.apply(
        "Gemm",
        x,
        builder.weight(name + ".weight", Tensor.of(weights, inputs, width)),
        builder.weight(name + ".bias", Tensor.of(new float[width])));
  }

  private void train(Model model, Batches rows, SessionOptions options, Path file) {
    Batching batching = new Batching(BATCH_SIZE, 1, 1, 1);
    // A rate that falls towards 0 lets the weights settle.
    Optimizer adam =
        Optimizer.adam(LEARNING_RATE)
            .withSchedule(LearningRateSchedule.linear(EPOCHS * batching.count(rows)));
    try (TrainingSession session =
        host.benday().training(model, Loss.crossEntropy(DIGIT), adam, options)) {
      Trainer.Listener log =
          epoch ->
              console.log(
                  "epoch %d/%d  loss %s"
                      .formatted(epoch.number(), EPOCHS, Units.decimal(epoch.loss(), 4)));
      new Trainer(
              session, rows, Optional.empty(), batching, Optional.empty(), OptionalLong.of(seed))
          .train(EPOCHS, new Progress(), log, () -> false);
      session.save(file);
    }
  }

  private double accuracy(Model model, Batches rows, SessionOptions options) {
    Map<String, Tensor> all = rows.whole().tensors();
    try (InferenceSession session = host.benday().inference(model, options)) {
      Tensor logits = session.run(Objects.requireNonNull(all.get(PIXELS))).first();
      return (double) new ClassLabel(DIGIT, null, /* classesLast= */ true).right(logits, all)
          / (double) rows.rows();
    }
  }
}
