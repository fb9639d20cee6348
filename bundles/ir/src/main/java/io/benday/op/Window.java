package io.benday.op;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.tensor.Shape;
import java.util.Arrays;

/**
 * The geometry of a window that slides over spatial axes, as in convolution and pooling. Along each
 * axis, tap {@code k} of window {@code o} lies at {@code o * stride + k * dilation - padBefore},
 * which is padding if it is outside the input.
 *
 * <p>A size of the input or the kernel may be {@link Shape#UNKNOWN}. What follows from it is then
 * unknown too. Immutable. Axes count from the first spatial one.
 */
public final class Window {
  private final long[] input;
  private final long[] kernel;
  private final long[] strides;
  private final long[] dilations;

  /** Those before each axis, then those after. */
  private final long[] pads;

  private final long[] output;

  private Window(Attributes attributes, long[] input, long[] kernel) {
    this.input = input;
    this.kernel = kernel;
    this.strides = read(attributes, "strides", input.length, 1);
    this.dilations = read(attributes, "dilations", input.length, 1);
    this.pads = read(attributes, "pads", 2 * input.length, 0);
    this.output = new long[input.length];
  }

  /**
   * Reads the attributes {@code strides}, {@code dilations}, {@code pads}, {@code auto_pad} and
   * {@code ceil_mode}.
   *
   * @throws InvalidModelException if one is out of range, or the window does not fit the input
   */
  public static Window of(Attributes attributes, long[] inputSpatial, long[] kernel) {
    if (kernel.length != inputSpatial.length || Arrays.stream(kernel).anyMatch(Window::isBadSize)) {
      throw new InvalidModelException(
          "kernel %s must have a positive size for each axis of the spatial shape %s"
              .formatted(Arrays.toString(kernel), Shape.of(inputSpatial)));
    }
    Window window = new Window(attributes, inputSpatial.clone(), kernel.clone());
    String autoPad = attributes.getString("auto_pad", "NOTSET");
    for (int axis = 0; axis < kernel.length; axis++) {
      switch (autoPad) {
        case "NOTSET", "" -> window.countWindows(axis, attributes.getFlag("ceil_mode", false));
        case "VALID" -> {
          window.setPads(axis, 0, 0);
          window.countWindows(axis, /* roundUp= */ false);
        }
        case "SAME_UPPER", "SAME_LOWER" -> window.padToCover(axis, autoPad.equals("SAME_UPPER"));
        default ->
            throw new InvalidModelException(
                "auto_pad must be NOTSET, VALID, SAME_UPPER or SAME_LOWER, but is " + autoPad);
      }
    }
    return window;
  }

  /** Returns the number of spatial axes. */
  public int rank() {
    return input.length;
  }

  /** Returns the input's size along an axis, without padding. */
  public long input(int axis) {
    return input[axis];
  }

  /** Returns the number of taps along an axis. */
  public long kernel(int axis) {
    return kernel[axis];
  }

  /** Returns how far apart neighbouring windows start: 1 by default. */
  public long stride(int axis) {
    return strides[axis];
  }

  /** Returns how far apart a window's neighbouring taps are: 1 by default. */
  public long dilation(int axis) {
    return dilations[axis];
  }

  /** Returns the padding before the input's first element, with {@code auto_pad} worked out. */
  public long padBefore(int axis) {
    return pads[axis];
  }

  /** Returns the padding asked for. With {@code ceil_mode}, the last window may reach beyond it. */
  public long padAfter(int axis) {
    return pads[rank() + axis];
  }

  /** Returns the number of windows along an axis. */
  public long output(int axis) {
    return output[axis];
  }

  private void countWindows(int axis, boolean roundUp) {
    if (isOpen(axis)) {
      output[axis] = Shape.UNKNOWN;
      return;
    }
    long room = input[axis] + padBefore(axis) + padAfter(axis) - extent(axis);
    long steps = roundUp ? Math.ceilDiv(room, strides[axis]) : Math.floorDiv(room, strides[axis]);
    boolean lastStartsInPadding = roundUp && steps * strides[axis] >= input[axis] + padBefore(axis);
    output[axis] = lastStartsInPadding ? steps : steps + 1;
    if (output[axis] < 1) {
      throw new InvalidModelException(
          "kernel %s with dilations %s does not fit the spatial shape %s with pads %s"
              .formatted(
                  Shape.of(kernel),
                  Arrays.toString(dilations),
                  Shape.of(input),
                  Arrays.toString(pads)));
    }
  }

  /** Pads so that there is a window for every stride that starts in the input. */
  private void padToCover(int axis, boolean oddOneAfter) {
    output[axis] =
        input[axis] == Shape.UNKNOWN ? Shape.UNKNOWN : Math.ceilDiv(input[axis], strides[axis]);
    if (isOpen(axis)) {
      setPads(axis, Shape.UNKNOWN, Shape.UNKNOWN);
      return;
    }
    long total = Math.max(0, (output[axis] - 1) * strides[axis] + extent(axis) - input[axis]);
    long before = oddOneAfter ? total / 2 : total - total / 2;
    setPads(axis, before, total - before);
  }

  private void setPads(int axis, long before, long after) {
    pads[axis] = before;
    pads[rank() + axis] = after;
  }

  private boolean isOpen(int axis) {
    return input[axis] == Shape.UNKNOWN || kernel[axis] == Shape.UNKNOWN;
  }

  private long extent(int axis) {
    return (kernel[axis] - 1) * dilations[axis] + 1;
  }

  private static boolean isBadSize(long size) {
    return size != Shape.UNKNOWN && (size < 1 || size > Integer.MAX_VALUE);
  }

  /** The least value is also the default. The upper limit keeps products from overflowing. */
  private static long[] read(Attributes attributes, String name, int count, long least) {
    long[] values = attributes.findInts(name).orElse(new long[0]);
    if (values.length == 0) {
      values = new long[count];
      Arrays.fill(values, least);
    }
    if (values.length != count
        || Arrays.stream(values).anyMatch(value -> value < least || value > Integer.MAX_VALUE)) {
      throw new InvalidModelException(
          "attribute '%s' must be %d values from %d to %d, but is %s"
              .formatted(name, count, least, Integer.MAX_VALUE, Arrays.toString(values)));
    }
    return values;
  }
}
