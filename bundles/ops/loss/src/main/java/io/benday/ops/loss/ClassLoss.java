package io.benday.ops.loss;

import io.benday.error.InvalidInputException;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;

/**
 * What the classification losses share. Their inputs are scores [batch, classes, ...], labels
 * [batch, ...] and optional weights [classes]. A sample is one element of the labels.
 */
abstract class ClassLoss implements OpDefinition, PlainKernel, Differentiable {
  static final int SCORES = 0;
  static final int LABELS = 1;
  static final int WEIGHTS = 2;
  static final int CLASS_AXIS = 1;

  enum Reduction {
    NONE,
    SUM,
    /** Divides by the total weight of the samples that are not ignored. */
    MEAN;

    static Reduction of(Operands operands) {
      String name = operands.attributes().getString("reduction", "mean");
      return switch (name) {
        case "none" -> NONE;
        case "sum" -> SUM;
        case "mean" -> MEAN;
        default -> throw operands.invalid("reduction must be none, sum or mean, but is " + name);
      };
    }
  }

  static OptionalLong ignoredLabel(Operands operands) {
    return operands.attributes().has("ignore_index")
        ? OptionalLong.of(operands.attributes().getInt("ignore_index"))
        : OptionalLong.empty();
  }

  /** Class weights set how the loss is measured, and are not trained. */
  @Override
  public boolean isDifferentiable(int input) {
    return input == SCORES;
  }

  /** Checks the operands, and returns the type of the loss. */
  static TensorType lossType(Operands operands) {
    TensorType type = operands.floating(SCORES);
    Shape scores = type.shape();
    Shape labels = operands.integer(LABELS).shape();
    long classes = Shape.UNKNOWN;
    if (scores.isRanked()) {
      if (scores.rank() <= CLASS_AXIS) {
        throw operands.invalid("scores must be [batch, classes, ...], but have shape " + scores);
      }
      classes = scores.dimOrUnknown(CLASS_AXIS);
      Shape samples = scores.slice(0, 1).concat(scores.slice(CLASS_AXIS + 1, scores.rank()));
      requireShape(operands, "labels", labels, samples);
      labels = labels.isRanked() ? labels.broadcast(samples) : samples;
    }
    if (operands.has(WEIGHTS)) {
      Shape weights = operands.typed(WEIGHTS, type.dataType()).shape();
      requireShape(operands, "weights", weights, Shape.of(classes));
    }
    return type.withShape(Reduction.of(operands) == Reduction.NONE ? labels : Shape.SCALAR);
  }

  private static void requireShape(Operands operands, String what, Shape actual, Shape expected) {
    if (!actual.isCompatibleWith(expected)) {
      throw operands.invalid(
          "%s must have shape %s for scores of shape %s, but have shape %s"
              .formatted(what, expected, operands.shape(SCORES), actual));
    }
  }

  /** Returns where each sample's score for class 0 lies, as a view of the scores. */
  static ElementMap samples(Shape scores) {
    return ElementMap.dense(scores).slice(CLASS_AXIS, 0, 1, 1);
  }

  /** Fills output 0 from log-probabilities that are laid out as the scores are. */
  static void storeLoss(Invocation call, Tensor logProbabilities) {
    Shape scores = call.shape(SCORES);
    long classes = scores.dim(CLASS_AXIS);
    long step = scores.strides()[CLASS_AXIS];
    Reduction reduction = Reduction.of(call);
    OptionalLong ignored = ignoredLabel(call);
    long[] labels = call.input(LABELS).toLongArray();
    PrimitiveIterator.OfLong starts = samples(scores).indices();
    double total = 0;
    double totalWeight = 0;
    for (int sample = 0; sample < labels.length; sample++) {
      long start = starts.nextLong();
      long label = labels[sample];
      if (ignored.isPresent() && label == ignored.getAsLong()) {
        continue;
      }
      if (label < 0 || label >= classes) {
        throw new InvalidInputException(
            "label %d at position %d is out of range: with %d classes, labels must be 0 to %d"
                .formatted(label, sample, classes, classes - 1));
      }
      double weight = call.has(WEIGHTS) ? call.input(WEIGHTS).getDouble(label) : 1;
      double loss = -weight * logProbabilities.getDouble(start + label * step);
      total += loss;
      totalWeight += weight;
      if (reduction == Reduction.NONE) {
        call.output(0).setDouble(sample, loss);
      }
    }
    if (reduction != Reduction.NONE) {
      call.output(0).setDouble(0, reduction == Reduction.MEAN ? total / totalWeight : total);
    }
  }
}
