package io.benday.tile.ops;

import io.benday.error.InvalidInputException;
import io.benday.ir.Attributes;
import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import java.util.stream.IntStream;

/** The shapes and the geometry of a convolution, which its gradients share. Immutable. */
public final class ConvParams {
  private static final int FIRST_SPATIAL_AXIS = 2;

  private final DataType type;
  private final Shape input;
  private final Shape weights;
  private final long groups;
  private final Window window;

  /**
   * Describes a convolution over any number of spatial axes.
   *
   * @param input [batch, channels, spatial axes...]
   * @param weights [filters, channels / group, kernel axes...]
   * @param attributes any of ONNX Conv's {@code group}, {@code strides}, {@code dilations}, {@code
   *     pads} and {@code auto_pad}
   * @throws InvalidInputException if the type is not numeric, or the weights do not suit the input
   *     and the groups
   */
  public ConvParams(DataType type, Shape input, Shape weights, Attributes attributes) {
    this.type = type;
    this.input = input;
    this.weights = weights;
    groups = attributes.getInt("group", 1);
    if (!type.isNumeric()
        || input.rank() < FIRST_SPATIAL_AXIS
        || weights.rank() != input.rank()
        || groups < 1
        || weights.dim(0) % groups != 0
        || weights.dim(1) * groups != input.dim(1)) {
      throw new InvalidInputException(
          "cannot convolve %s %s with weights %s in %d groups: the type must be numeric, and the weights [a multiple of the groups, channels / groups, kernel axes...]"
              .formatted(type, input, weights, groups));
    }
    window = Window.of(attributes.without("ceil_mode"), spatial(input), spatial(weights));
  }

  private static long[] spatial(Shape shape) {
    return shape.slice(FIRST_SPATIAL_AXIS, shape.rank()).dims();
  }

  /** Returns the element type of both the input and the weights. */
  public DataType type() {
    return type;
  }

  /** Returns [batch, channels, spatial axes...]. */
  public Shape input() {
    return input;
  }

  /** Returns [filters, channels / group, kernel axes...]. */
  public Shape weights() {
    return weights;
  }

  /** Returns [batch, filters, spatial axes...]. */
  public Shape output() {
    long[] windows = IntStream.range(0, window.rank()).mapToLong(window::output).toArray();
    return Shape.of(input.dim(0), weights.dim(0)).concat(Shape.of(windows));
  }

  /** Returns into how many groups the channels and the filters are split: 1 by default. */
  public long groups() {
    return groups;
  }

  /** Returns the strides, dilations and padding along the spatial axes. */
  public Window window() {
    return window;
  }
}
