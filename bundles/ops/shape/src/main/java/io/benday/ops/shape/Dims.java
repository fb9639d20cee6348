package io.benday.ops.shape;

import io.benday.error.InvalidModelException;
import io.benday.tensor.Shape;
import java.util.Arrays;

/** Arithmetic on dimensions, where what depends on an unknown one is unknown. */
final class Dims {
  private Dims() {}

  static long product(long... dims) {
    if (Arrays.stream(dims).anyMatch(dim -> dim == 0)) {
      return 0;
    }
    Shape shape = Shape.of(dims);
    return shape.isStatic() ? shape.size() : Shape.UNKNOWN;
  }

  static long sum(long first, long second) {
    return first == Shape.UNKNOWN || second == Shape.UNKNOWN ? Shape.UNKNOWN : first + second;
  }

  static long quotient(long dim, long divisor) {
    if (dim == Shape.UNKNOWN) {
      return Shape.UNKNOWN;
    }
    if (dim % divisor != 0) {
      throw new InvalidModelException("a dimension of " + dim + " is not a multiple of " + divisor);
    }
    return dim / divisor;
  }

  /** Returns the shape with a rank that another operand implies, if its own is not known. */
  static Shape orRank(Shape shape, int rank) {
    return shape.isRanked() ? shape : Shape.ofRank(rank);
  }
}
