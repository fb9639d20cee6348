package io.benday.devices.cpu.conv;

import io.benday.ir.Attributes;
import io.benday.op.Window;
import io.benday.tensor.Shape;

/**
 * A window sliding over a batch of channels-last images. Every image is taken to have three spatial
 * axes, of which the leading ones may have size 1, so that one set of loops serves 1-D to 3-D.
 */
record Geometry(int images, int channels, Axis z, Axis y, Axis x) {

  /** The window along one spatial axis. */
  record Axis(int input, int kernel, int stride, int dilation, int pad, int padAfter, int output) {
    static Axis of(Window window, int axis) {
      if (axis < 0) {
        return new Axis(1, 1, 1, 1, 0, 0, 1);
      }
      return new Axis(
          Math.toIntExact(window.input(axis)),
          Math.toIntExact(window.kernel(axis)),
          Math.toIntExact(window.stride(axis)),
          Math.toIntExact(window.dilation(axis)),
          Math.toIntExact(window.padBefore(axis)),
          Math.toIntExact(window.padAfter(axis)),
          Math.toIntExact(window.output(axis)));
    }

    /** Returns the input position of a window's first tap, which is negative in the padding. */
    int corner(int position) {
      return position * stride - pad;
    }

    /** Returns the first tap of a window that lies inside the input. */
    int firstTap(int position) {
      return Math.clamp(Math.ceilDiv(-corner(position), dilation), 0, kernel);
    }

    /** Returns the tap after the last one that lies inside the input. */
    int endTap(int position) {
      return Math.clamp(
          Math.ceilDiv(input - corner(position), dilation), firstTap(position), kernel);
    }

    /** Returns how many of a window's taps lie in the input or its stated padding. */
    int paddedTaps(int position) {
      return Math.min(kernel, Math.ceilDiv(input + padAfter - corner(position), dilation));
    }

    /** Returns how far a window's last tap lies from its first. */
    int reach() {
      return (kernel - 1) * dilation;
    }

    private boolean isReversible() {
      return stride == 1 && pad <= reach() && padAfter <= reach();
    }

    private Axis reverse() {
      return new Axis(output, kernel, 1, dilation, reach() - pad, reach() - padAfter, input);
    }

    boolean isPointwise() {
      return kernel == 1 && stride == 1 && pad == 0 && output == input;
    }
  }

  /** Takes the images' shape with the channels last. */
  static Geometry of(Attributes attributes, Shape images, long[] kernel) {
    Window window = Window.of(attributes, images.slice(1, images.rank() - 1).dims(), kernel);
    int rank = window.rank();
    return new Geometry(
        (int) images.dim(0),
        (int) images.dim(-1),
        Axis.of(window, rank - 3),
        Axis.of(window, rank - 2),
        Axis.of(window, rank - 1));
  }

  static Geometry ofConvolution(Attributes attributes, Shape images, Shape weights) {
    return of(attributes, images, weights.slice(2, weights.rank()).dims());
  }

  static Geometry ofPool(Attributes attributes, Shape images) {
    return of(attributes, images, attributes.getInts("kernel_shape"));
  }

  /** Returns whether the input's gradient is a convolution too. */
  boolean isReversible() {
    return z.isReversible() && y.isReversible() && x.isReversible();
  }

  /** Returns the geometry of that convolution, whose input is this one's result. */
  Geometry reverse(int filters) {
    return new Geometry(images, filters, z.reverse(), y.reverse(), x.reverse());
  }

  int taps() {
    return z.kernel * y.kernel * x.kernel;
  }

  /** Returns the pixels in one image of the result. */
  int outputPixels() {
    return z.output * y.output * x.output;
  }

  /** Returns the floats in one input image. */
  int imageSize() {
    return z.input * y.input * x.input * channels;
  }

  /** Returns whether each pixel of the result sees just the input pixel in the same place. */
  boolean isPointwise() {
    return z.isPointwise() && y.isPointwise() && x.isPointwise();
  }

  /** Returns where an input pixel starts. Each coordinate may lie outside the image. */
  int offsetOf(int image, int atZ, int atY, int atX) {
    return (((image * z.input + atZ) * y.input + atY) * x.input + atX) * channels;
  }
}
