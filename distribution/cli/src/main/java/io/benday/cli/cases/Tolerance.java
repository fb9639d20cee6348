package io.benday.cli.cases;

import io.benday.cli.terminal.Units;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Tensor;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Compares results: a value may be off by {@code absolute + relative * |expected|}. */
record Tolerance(double absolute, double relative) {
  static final Tolerance DEFAULT = new Tolerance(1e-7, 1e-3);

  /** Returns how the result differs from what was expected, or nothing if they agree. */
  Optional<String> difference(Datum expected, Datum actual) {
    return switch (expected) {
      case Tensor want when actual instanceof Tensor got -> ofTensors(want, got);
      case SequenceDatum want when actual instanceof SequenceDatum got ->
          ofLists(want.elements(), got.elements());
      case OptionalDatum want when actual instanceof OptionalDatum got ->
          ofLists(want.element().stream().toList(), got.element().stream().toList());
      case MapDatum want when actual instanceof MapDatum got -> ofMaps(want, got);
      default -> wrongType(expected, actual);
    };
  }

  private static Optional<String> wrongType(Datum expected, Datum actual) {
    return Optional.of("is " + actual.type() + ", expected " + expected.type());
  }

  private Optional<String> ofLists(List<Datum> expected, List<Datum> actual) {
    if (expected.size() != actual.size()) {
      return Optional.of(
          "holds " + Units.count(actual.size(), "item") + ", expected " + expected.size());
    }
    for (int index = 0; index < expected.size(); index++) {
      Optional<String> difference = difference(expected.get(index), actual.get(index));
      if (difference.isPresent()) {
        return Optional.of("item " + index + " " + difference.get());
      }
    }
    return Optional.empty();
  }

  /** The order of a map's keys means nothing. */
  private Optional<String> ofMaps(MapDatum expected, MapDatum actual) {
    Map<String, Datum> wanted = byKey(expected);
    Map<String, Datum> got = byKey(actual);
    if (!expected.keys().type().equals(actual.keys().type())
        || !wanted.keySet().equals(got.keySet())) {
      return Optional.of("has keys " + actual.keys() + ", expected " + expected.keys());
    }
    return wanted.entrySet().stream()
        .flatMap(
            entry ->
                difference(entry.getValue(), Objects.requireNonNull(got.get(entry.getKey())))
                    .map(how -> "at key " + entry.getKey() + " " + how)
                    .stream())
        .findFirst();
  }

  private static Map<String, Datum> byKey(MapDatum map) {
    Map<String, Datum> byKey = new LinkedHashMap<>();
    for (int index = 0; index < map.values().size(); index++) {
      byKey.put(map.keys().format(index), map.values().get(index));
    }
    return byKey;
  }

  private Optional<String> ofTensors(Tensor expected, Tensor actual) {
    if (!expected.type().equals(actual.type())) {
      return wrongType(expected, actual);
    }
    long wrong = 0;
    long first = 0;
    for (long index = expected.size() - 1; index >= 0; index--) {
      if (!agree(expected, actual, index)) {
        wrong++;
        first = index;
      }
    }
    return wrong == 0
        ? Optional.empty()
        : Optional.of(
            "differs in %d of %d values, first at %s: %s, expected %s"
                .formatted(
                    wrong,
                    expected.size(),
                    position(expected, first),
                    actual.format(first),
                    expected.format(first)));
  }

  private boolean agree(Tensor expected, Tensor actual, long index) {
    DataType type = expected.dataType();
    if (!type.isNumeric()) {
      return expected.format(index).equals(actual.format(index));
    }
    double want = expected.getDouble(index);
    double allowed = absolute + relative * Math.abs(want);
    if (type.isInteger()) {
      // Large integers that differ may round to the same double.
      return expected.getLong(index) == actual.getLong(index)
          || whole(expected, index).subtract(whole(actual, index)).abs().doubleValue() <= allowed;
    }
    double got = actual.getDouble(index);
    return Double.isFinite(want) ? Math.abs(got - want) <= allowed : Double.compare(got, want) == 0;
  }

  private static BigInteger whole(Tensor tensor, long index) {
    return new BigInteger(tensor.format(index));
  }

  private static String position(Tensor tensor, long index) {
    long[] strides = tensor.shape().strides();
    long[] position = new long[strides.length];
    Arrays.setAll(position, axis -> index / strides[axis] % tensor.shape().dim(axis));
    return Arrays.toString(position);
  }
}
