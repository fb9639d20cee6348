package io.benday.ops.loss;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Emitter;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link ClassLoss}'s gradient reaches each sample. Both values broadcast to the scores.
 *
 * @param isLabel true at the class that each sample is labelled with
 * @param share the gradient of each sample's unweighted loss
 */
record LabelGradient(Value isLabel, Value share) {
  static LabelGradient of(Backward pass) {
    Value labels = pass.input(ClassLoss.LABELS);
    if (labels.dataType() != DataType.INT64) {
      labels = pass.cast(labels, DataType.INT64);
    }
    Value classAxis = pass.longs(ClassLoss.CLASS_AXIS);
    return new LabelGradient(
        pass.apply("Equal", pass.apply("Unsqueeze", labels, classAxis), classNumbers(pass)),
        pass.apply("Unsqueeze", share(pass, labels), classAxis));
  }

  /** Returns 0, 1, 2 and so on along the class axis. */
  private static Value classNumbers(Backward pass) {
    Shape scores = pass.shape(ClassLoss.SCORES);
    long classes = scores.dimOrUnknown(ClassLoss.CLASS_AXIS);
    long[] dims = new long[scores.rank()];
    Arrays.setAll(dims, axis -> axis == ClassLoss.CLASS_AXIS ? classes : 1);
    if (classes != Shape.UNKNOWN) {
      return pass.constant(Tensor.of(LongStream.range(0, classes).toArray(), dims));
    }
    Value count =
        pass.apply(
            "Gather",
            pass.shapeOf(pass.input(ClassLoss.SCORES)),
            integer(pass, ClassLoss.CLASS_AXIS));
    return pass.reshape(pass.apply("Range", integer(pass, 0), count, integer(pass, 1)), dims);
  }

  private static Value share(Backward pass, Value labels) {
    Value dy = pass.outputGradient(0);
    OptionalLong ignoredLabel = ClassLoss.ignoredLabel(pass);
    Value isIgnored =
        ignoredLabel.isPresent()
            ? pass.apply("Equal", labels, integer(pass, ignoredLabel.getAsLong()))
            : null;
    Value weights =
        pass.has(ClassLoss.WEIGHTS)
            ? pass.apply(
                "Gather", pass.input(ClassLoss.WEIGHTS), zeroWhere(pass, isIgnored, labels))
            : pass.expandLike(pass.scalarLike(dy, 1), labels);
    if (ClassLoss.Reduction.of(pass) == ClassLoss.Reduction.MEAN) {
      Value counted = zeroWhere(pass, isIgnored, weights);
      weights = pass.div(weights, pass.op("ReduceSum", counted).with("keepdims", false).output());
    }
    // Zeroed after the division, so that a batch of ignored samples gives zeros and not 0 / 0.
    return zeroWhere(pass, isIgnored, pass.mul(dy, weights));
  }

  private static Value zeroWhere(Emitter emitter, @Nullable Value condition, Value value) {
    return condition == null
        ? value
        : emitter.apply("Where", condition, emitter.scalarLike(value, 0), value);
  }

  private static Value integer(Emitter emitter, long value) {
    return emitter.constant(Tensor.of(new long[] {value}).reshape(Shape.SCALAR));
  }
}
