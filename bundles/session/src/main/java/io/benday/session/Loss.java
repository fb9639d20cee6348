package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.session.train.Objective;
import io.benday.session.train.Objective.Kind;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What training minimises. Immutable.
 *
 * <p>All but {@link #tensor} are means over the model's first output, against a label that is fed
 * beside the model's inputs. They have PyTorch's meanings. Labels may have any type of number, and
 * a last axis of size 1 more or less than the loss needs.
 *
 * <p>The {@code label} that these methods take is the name under which a batch holds the labels.
 */
public final class Loss {
  final Objective objective;

  private Loss(Objective objective) {
    this.objective = objective;
  }

  private Loss(Kind kind, String name) {
    this(new Objective(kind, name, OptionalLong.empty(), OptionalInt.empty()));
  }

  /** Cross-entropy of logits {@code [N, C, ...]} against classes {@code [N, ...]}. */
  public static Loss crossEntropy(String label) {
    return new Loss(Kind.CROSS_ENTROPY, label);
  }

  /**
   * Cross-entropy in which labels of one class, such as padding, do not count. A batch with no
   * other labels has a loss of 0.
   */
  public static Loss crossEntropy(String label, long ignoredClass) {
    return new Loss(
        new Objective(
            Kind.CROSS_ENTROPY, label, OptionalLong.of(ignoredClass), OptionalInt.empty()));
  }

  /** Squared error against a label of the output's shape. */
  public static Loss mse(String label) {
    return new Loss(Kind.MSE, label);
  }

  /** Absolute error against a label of the output's shape. */
  public static Loss l1(String label) {
    return new Loss(Kind.L1, label);
  }

  /** Binary cross-entropy of logits against probabilities of the same shape. */
  public static Loss bce(String label) {
    return new Loss(Kind.BCE, label);
  }

  /**
   * A value of one element that the model computes itself. It need not be an output. Gradient
   * accumulation takes it for a mean over the rows.
   */
  public static Loss tensor(String name) {
    return new Loss(Kind.TENSOR, name);
  }

  /**
   * For cross-entropy: says where the logits have their classes, 1 or -1 for the last axis, as in a
   * language model's {@code [N, T, C]}. Without this it is axis 1, unless the model leaves that
   * open and fixes its last.
   */
  public Loss withClassAxis(int axis) {
    if (objective.kind() != Kind.CROSS_ENTROPY || Math.abs(axis) != 1) {
      throw new InvalidInputException(
          "only cross-entropy has a class axis, and that is 1 or -1 for the last");
    }
    return new Loss(
        new Objective(
            objective.kind(), objective.name(), objective.ignoredClass(), OptionalInt.of(axis)));
  }

  /** Returns the name under which labels are fed, unless the model computes its own loss. */
  public Optional<String> label() {
    return objective.label();
  }
}
