package io.benday.cli;

import static io.benday.cli.Subcommand.require;

import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what is minimised, and how. */
final class TrainingFlags {
  private static final String CROSS_ENTROPY = "cross-entropy";
  private static final String LOSSES = CROSS_ENTROPY + ", mse, l1 or bce";
  private static final String OPTIMIZERS = "sgd, adam or adamw";
  private static final double DEFAULT_LEARNING_RATE = 1e-3;

  @Option(
      names = "--loss",
      order = 20,
      paramLabel = "KIND",
      description = LOSSES + ": a mean loss on the model's first output.")
  @Nullable String lossKind;

  @Option(
      names = "--label",
      order = 21,
      paramLabel = "NAME",
      description = "The tensor or column of the data that --loss compares with.")
  @Nullable String label;

  @Option(
      names = "--loss-tensor",
      order = 22,
      paramLabel = "NAME",
      description = "The loss that the model computes itself, in place of --loss.")
  @Nullable String lossTensor;

  @Option(
      names = "--optimizer",
      order = 23,
      paramLabel = "RULE",
      description = OPTIMIZERS + ", with PyTorch's meanings and defaults. Default: sgd.")
  @Nullable String rule;

  @Option(names = "--lr", order = 24, paramLabel = "X", description = "Default: 0.001.")
  @Nullable Double learningRate;

  @Option(names = "--momentum", order = 25, paramLabel = "X", description = "For sgd. Default: 0.")
  @Nullable Double momentum;

  @Option(
      names = "--weight-decay",
      order = 26,
      paramLabel = "X",
      description = "Default: 0, or 0.01 for adamw.")
  @Nullable Double weightDecay;

  @Option(
      names = "--eps",
      order = 27,
      paramLabel = "X",
      description = "For adam and adamw. Default: 1e-8.")
  @Nullable Double eps;

  @Option(
      names = "--batch-size",
      order = 28,
      paramLabel = "N",
      description =
          "Rows for each update. Default: the model's batch size if that is fixed; else 32 in"
              + " train, and all rows in bench.")
  @Nullable Integer batchSize;

  @Option(
      names = "--freeze",
      order = 29,
      paramLabel = "NAME",
      description = "Leave these weights as they are; * and ? are wildcards. Repeatable.")
  List<String> frozen = new ArrayList<>();

  boolean areGiven() {
    return !frozen.isEmpty()
        || Stream.<@Nullable Object>of(
                lossKind,
                label,
                lossTensor,
                rule,
                learningRate,
                momentum,
                weightDecay,
                eps,
                batchSize)
            .anyMatch(Objects::nonNull);
  }

  Optional<String> label() {
    return Optional.ofNullable(label);
  }

  /** Returns the label if it holds classes, so that an accuracy makes sense. */
  Optional<String> classLabel() {
    return label().filter(_ -> CROSS_ENTROPY.equals(lossKind));
  }

  OptionalInt batchSize() {
    if (batchSize == null) {
      return OptionalInt.empty();
    }
    require(batchSize >= 1, "--batch-size must be 1 or more, not " + batchSize);
    return OptionalInt.of(batchSize);
  }

  TrainingSession open(Benday benday, Model model, SessionOptions options) {
    return benday.training(
        model, loss(), optimizer(), options.withFrozen(frozen.toArray(String[]::new)));
  }

  private Loss loss() {
    if (lossTensor != null) {
      require(lossKind == null && label == null, "--loss-tensor goes without --loss and --label");
      return Loss.tensor(lossTensor);
    }
    if (lossKind == null) {
      throw new InvalidInputException(
          "training needs --loss (" + LOSSES + ") with --label NAME, or --loss-tensor NAME");
    }
    if (label == null) {
      throw new InvalidInputException("--loss needs --label NAME, to find the labels in the data");
    }
    return switch (lossKind) {
      case CROSS_ENTROPY -> Loss.crossEntropy(label);
      case "mse" -> Loss.mse(label);
      case "l1" -> Loss.l1(label);
      case "bce" -> Loss.bce(label);
      default ->
          throw new InvalidInputException("--loss takes " + LOSSES + ", not '" + lossKind + "'");
    };
  }

  private Optimizer optimizer() {
    Optimizer optimizer =
        switch (Objects.requireNonNullElse(rule, "sgd")) {
          case "sgd" -> Optimizer.sgd(DEFAULT_LEARNING_RATE);
          case "adam" -> Optimizer.adam(DEFAULT_LEARNING_RATE);
          case "adamw" -> Optimizer.adamW(DEFAULT_LEARNING_RATE);
          default ->
              throw new InvalidInputException(
                  "--optimizer takes " + OPTIMIZERS + ", not '" + rule + "'");
        };
    optimizer = set(optimizer, "--lr", learningRate, Optimizer::withLearningRate);
    optimizer = set(optimizer, "--momentum", momentum, Optimizer::withMomentum);
    optimizer = set(optimizer, "--weight-decay", weightDecay, Optimizer::withWeightDecay);
    return set(optimizer, "--eps", eps, Optimizer::withEps);
  }

  private static Optimizer set(
      Optimizer optimizer,
      String flag,
      @Nullable Double value,
      BiFunction<Optimizer, Double, Optimizer> setter) {
    try {
      return value == null ? optimizer : setter.apply(optimizer, value);
    } catch (InvalidInputException e) {
      throw e.at(flag);
    }
  }
}
