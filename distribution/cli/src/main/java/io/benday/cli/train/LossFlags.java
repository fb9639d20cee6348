package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.error.InvalidInputException;
import io.benday.session.Loss;
import io.benday.session.TrainingSession;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what is minimised. */
final class LossFlags implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final String CROSS_ENTROPY = "cross-entropy";
  private static final String LOSSES = CROSS_ENTROPY + ", mse, l1 or bce";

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
      names = "--ignore-label",
      order = 22,
      paramLabel = "CLASS",
      description = "For cross-entropy: labels of this class, such as padding, do not count.")
  @Nullable Long ignoredClass;

  @Option(
      names = "--class-axis",
      order = 22,
      paramLabel = "AXIS",
      description = "For cross-entropy: 1, or -1 for logits such as [rows, tokens, classes].")
  @Nullable Integer classAxis;

  @Option(
      names = "--loss-tensor",
      order = 23,
      paramLabel = "NAME",
      description = "The loss that the model computes itself, in place of --loss.")
  @Nullable String lossTensor;

  void addTo(Settings settings) {
    settings
        .with("--loss", lossKind)
        .with("--label", label)
        .with("--ignore-label", ignoredClass)
        .with("--class-axis", classAxis)
        .with("--loss-tensor", lossTensor);
  }

  Optional<String> label() {
    return Optional.ofNullable(label);
  }

  /** Returns the label if it holds classes, so that an accuracy makes sense. */
  Optional<ClassLabel> classLabel(TrainingSession session) {
    return label()
        .filter(_ -> CROSS_ENTROPY.equals(lossKind))
        .map(name -> new ClassLabel(name, ignoredClass, session.hasClassesLast()));
  }

  Loss loss() {
    return classAxis == null ? formula() : formula().withClassAxis(classAxis);
  }

  private Loss formula() {
    require(
        ignoredClass == null || CROSS_ENTROPY.equals(lossKind),
        "--ignore-label is for --loss cross-entropy");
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
      case CROSS_ENTROPY ->
          ignoredClass == null ? Loss.crossEntropy(label) : Loss.crossEntropy(label, ignoredClass);
      case "mse" -> Loss.mse(label);
      case "l1" -> Loss.l1(label);
      case "bce" -> Loss.bce(label);
      default ->
          throw new InvalidInputException("--loss takes " + LOSSES + ", not '" + lossKind + "'");
    };
  }
}
