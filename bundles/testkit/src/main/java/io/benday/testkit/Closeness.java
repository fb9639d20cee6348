package io.benday.testkit;

import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.List;

/** Compares results: types and shapes exactly, and floats to what their precision allows. */
final class Closeness {
  private Closeness() {}

  static void require(String what, List<? extends Datum> actual, List<? extends Datum> expected) {
    if (actual.size() != expected.size()) {
      throw new AssertionError(
          "%s gives %d outputs, not %d".formatted(what, actual.size(), expected.size()));
    }
    for (int index = 0; index < actual.size(); index++) {
      Tensor wanted = tensor(expected.get(index));
      require(what + ", output " + index, tensor(actual.get(index)), wanted, tolerance(wanted));
    }
  }

  /** Requires each element to be within {@code tolerance * (0.1 + |expected|)}. NaN equals NaN. */
  static void require(String what, Tensor actual, Tensor expected, double tolerance) {
    if (!actual.type().equals(expected.type())) {
      throw new AssertionError(what + ": expected " + expected + ", but got " + actual);
    }
    for (long index = 0; index < actual.size(); index++) {
      boolean same =
          actual.dataType().isFloating()
              ? isClose(actual.getDouble(index), expected.getDouble(index), tolerance)
              : actual.format(index).equals(expected.format(index));
      if (!same) {
        throw new AssertionError(
            "%s, element %d: expected %s, but got %s\nexpected %s\n but got %s"
                .formatted(
                    what, index, expected.format(index), actual.format(index), expected, actual));
      }
    }
  }

  static Tensor tensor(Datum datum) {
    if (datum instanceof Tensor tensor) {
      return tensor;
    }
    throw new AssertionError("expected a tensor, but got " + datum.type());
  }

  private static boolean isClose(double actual, double expected, double tolerance) {
    return Double.isFinite(expected)
        ? Math.abs(actual - expected) <= tolerance * (0.1 + Math.abs(expected))
        : Double.compare(actual, expected) == 0;
  }

  private static double tolerance(Tensor expected) {
    DataType type = expected.dataType();
    return switch (type) {
      case FLOAT64 -> 1e-6; // Attributes are float32, whatever the data is.
      case FLOAT16 -> 1e-2;
      case BFLOAT16 -> 5e-2;
      default -> 1e-4;
    };
  }
}
