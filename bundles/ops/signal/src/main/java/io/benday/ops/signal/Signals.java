package io.benday.ops.signal;

import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;

/** A tensor as real or complex signals that run along one of its axes. */
final class Signals {
  private final Tensor tensor;
  private final long count;
  private final long length;
  private final long parts;

  /** How many signals are interleaved, by the axes after theirs. */
  private final long interleaved;

  Signals(Tensor tensor, int axis) {
    Shape shape = tensor.shape();
    this.tensor = tensor;
    this.length = shape.dim(axis);
    this.parts = shape.dim(-1);
    this.interleaved = shape.size(axis + 1, shape.rank() - 1);
    this.count = shape.size(0, axis) * interleaved;
  }

  long count() {
    return count;
  }

  /** Reads a signal, cut or padded with zeros to the arrays' length. */
  void read(long signal, double[] real, double[] imaginary) {
    long at = start(signal);
    for (int i = 0; i < real.length; i++, at += interleaved * parts) {
      real[i] = i < length ? tensor.getDouble(at) : 0;
      imaginary[i] = i < length && parts == 2 ? tensor.getDouble(at + 1) : 0;
    }
  }

  /** Writes as much of the arrays as the tensor has room for. */
  void write(long signal, double[] real, double[] imaginary, double divisor) {
    long at = start(signal);
    for (int i = 0; i < length; i++, at += interleaved * parts) {
      tensor.setDouble(at, real[i] / divisor);
      if (parts == 2) {
        tensor.setDouble(at + 1, imaginary[i] / divisor);
      }
    }
  }

  private long start(long signal) {
    return (signal / interleaved * length * interleaved + signal % interleaved) * parts;
  }
}
