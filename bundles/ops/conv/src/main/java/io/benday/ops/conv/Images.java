package io.benday.ops.conv;

import io.benday.error.InvalidModelException;
import io.benday.op.Operands;
import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Tensors laid out as [batch, channels, spatial axes...]. */
final class Images {
  static final int FIRST_SPATIAL_AXIS = 2;

  private Images() {}

  /** Returns the spatial dimensions, after checking that there are some. */
  static long[] spatial(Shape image) {
    if (image.rank() <= FIRST_SPATIAL_AXIS) {
      throw new InvalidModelException(
          "shape " + image + " needs a batch axis, a channel axis and at least one spatial axis");
    }
    return image.slice(FIRST_SPATIAL_AXIS, image.rank()).dimsOrUnknown();
  }

  /** Returns the shape with one element for each window over each of that many channels. */
  static Shape windowed(Shape image, long channels, Window window) {
    long[] windows = IntStream.range(0, window.rank()).mapToLong(window::output).toArray();
    return Shape.of(image.dimOrUnknown(0), channels).concat(Shape.of(windows));
  }

  /** Returns the shape that an input's data spells out, or its rank alone until that is known. */
  static Shape shapeGivenBy(Operands operands, int input, Shape ofSameRank) {
    operands.typed(input, DataType.INT64);
    return operands
        .findKnown(input)
        .map(dims -> Shape.of(dims.toLongArray()))
        .orElse(ofSameRank.isRanked() ? Shape.ofRank(ofSameRank.rank()) : Shape.UNRANKED);
  }

  /** Checks that input 0 of a gradient op has the shape of the forward op's output. */
  static void checkGradient(Operands operands, Supplier<Shape> forwardOutput) {
    TensorType expected = TensorType.inferring(operands.dataType(0), forwardOutput);
    if (!operands.tensor(0).isCompatibleWith(expected)) {
      throw operands.invalid(
          "the output's gradient must have shape %s, but has shape %s"
              .formatted(expected.shape(), operands.shape(0)));
    }
  }

  /** Checks a convolution's optional input 2, which has one element for each output channel. */
  static void checkBias(Operands operands, Shape output) {
    Shape expected = Shape.of(output.isRanked() ? output.dimOrUnknown(1) : Shape.UNKNOWN);
    if (operands.has(2)
        && !operands.typed(2, operands.dataType(0)).shape().isCompatibleWith(expected)) {
      throw operands.invalid(
          "the bias must have shape %s, but has shape %s".formatted(expected, operands.shape(2)));
    }
  }
}
