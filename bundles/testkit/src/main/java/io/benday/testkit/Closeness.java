package io.benday.testkit;

import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Compares results: types and shapes exactly, and floats to what their precision allows. */
final class Closeness {
  private static final double FLOOR = 0.1;

  private Closeness() {}

  static void require(String what, List<? extends Datum> actual, List<? extends Datum> expected) {
    if (actual.size() != expected.size()) {
      throw new AssertionError(
          "%s gives %d outputs, not %d".formatted(what, actual.size(), expected.size()));
    }
    for (int index = 0; index < actual.size(); index++) {
      require(what + ", output " + index, actual.get(index), expected.get(index));
    }
  }

  static void require(String what, Datum actual, Datum expected) {
    eachPair(what, actual, expected, (at, got, wanted) -> require(at, got, wanted, usual(wanted)));
  }

  /** Requires each element to be within {@code tolerance * (0.1 + |expected|)}. NaN equals NaN. */
  static void require(String what, Tensor actual, Tensor expected, double tolerance) {
    requireWithin(what, actual, expected, tolerance, FLOOR);
  }

  /**
   * Allows for long sums too, whose rounding follows the size of the terms and not of the total.
   */
  static void requireAtScale(String what, Datum actual, Datum expected, OptionalDouble tolerance) {
    eachPair(
        what,
        actual,
        expected,
        (at, got, wanted) ->
            requireWithin(at, got, wanted, tolerance.orElse(usual(wanted)), FLOOR * scale(wanted)));
  }

  static Tensor tensor(Datum datum) {
    if (datum instanceof Tensor tensor) {
      return tensor;
    }
    throw new AssertionError("expected a tensor, but got " + datum.type());
  }

  /** Returns the tensors that a datum is made of. */
  static List<Tensor> tensorsIn(Datum datum) {
    return switch (datum) {
      case Tensor tensor -> List.of(tensor);
      case SequenceDatum sequence -> tensorsIn(sequence.elements().stream());
      case OptionalDatum optional -> tensorsIn(optional.element().stream());
      case MapDatum map -> tensorsIn(Stream.concat(Stream.of(map.keys()), map.values().stream()));
    };
  }

  private static List<Tensor> tensorsIn(Stream<Datum> parts) {
    return parts.flatMap(part -> tensorsIn(part).stream()).toList();
  }

  private interface Comparison {
    void require(String what, Tensor actual, Tensor expected);
  }

  private static void eachPair(String what, Datum actual, Datum expected, Comparison comparison) {
    List<Tensor> got = tensorsIn(actual);
    List<Tensor> wanted = tensorsIn(expected);
    if (actual.getClass() != expected.getClass() || got.size() != wanted.size()) {
      throw new AssertionError(what + ": expected " + expected + ", but got " + actual);
    }
    for (int index = 0; index < got.size(); index++) {
      String part = expected instanceof Tensor ? what : what + ", tensor " + index;
      comparison.require(part, got.get(index), wanted.get(index));
    }
  }

  private static void requireWithin(
      String what, Tensor actual, Tensor expected, double tolerance, double floor) {
    if (!actual.type().equals(expected.type())) {
      throw new AssertionError(what + ": expected " + expected + ", but got " + actual);
    }
    long[] wrong =
        LongStream.range(0, actual.size())
            .filter(
                index ->
                    actual.dataType().isFloating()
                        ? !isClose(
                            actual.getDouble(index), expected.getDouble(index), tolerance, floor)
                        : !actual.format(index).equals(expected.format(index)))
            .toArray();
    if (wrong.length > 0) {
      long first = wrong[0];
      throw new AssertionError(
          "%s, element %s: expected %s, but got %s (%d of %d differ)\nexpected %s\n but got %s"
              .formatted(
                  what,
                  place(first, expected),
                  expected.format(first),
                  actual.format(first),
                  wrong.length,
                  actual.size(),
                  expected,
                  actual));
    }
  }

  private static String place(long index, Tensor tensor) {
    long[] dims = tensor.shape().dims();
    long[] strides = tensor.shape().strides();
    long[] position = new long[dims.length];
    Arrays.setAll(position, axis -> index / strides[axis] % dims[axis]);
    return index + (dims.length > 1 ? " at " + Arrays.toString(position) : "");
  }

  private static boolean isClose(double actual, double expected, double tolerance, double floor) {
    return Double.isFinite(expected)
        ? Math.abs(actual - expected) <= tolerance * (floor + Math.abs(expected))
        : Double.compare(actual, expected) == 0;
  }

  private static double scale(Tensor expected) {
    if (!expected.dataType().isFloating()) {
      return 1;
    }
    double[] sizes =
        Arrays.stream(expected.toDoubleArray())
            .filter(Double::isFinite)
            .map(Math::abs)
            .sorted()
            .toArray();
    return sizes.length == 0 ? 1 : Math.max(1, sizes[sizes.length / 2]);
  }

  private static double usual(Tensor expected) {
    return switch (expected.dataType()) {
      case FLOAT64 -> 1e-6; // Attributes are float32, whatever the data is.
      case FLOAT16 -> 1e-2;
      case BFLOAT16 -> 5e-2;
      default -> 1e-4;
    };
  }
}
