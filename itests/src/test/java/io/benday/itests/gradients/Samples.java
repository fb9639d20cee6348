package io.benday.itests.gradients;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.testkit.OpCheck;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One op family's cases for {@link EveryGradientTest}. A subclass lists them in its constructor,
 * with inputs that lie clear of any kink.
 */
abstract class Samples {
  static final String NO_FLOAT_RESULT = "its results are no floats";
  static final String NO_FLOAT_OPERAND = "its results depend on no float's value";

  final List<OpCheck> samples = new ArrayList<>();
  final Map<String, String> reasons = new HashMap<>();

  final void add(OpCheck sample) {
    samples.add(sample);
  }

  /** Says why ops have no gradient. Those of other domains are named as {@code domain::Type}. */
  final void noGradient(String reason, String... ops) {
    Arrays.stream(ops).forEach(op -> reasons.put(op, reason));
  }

  /** Returns elements in (-4, 4) that differ from each other and from every whole number. */
  static Tensor spread(long... dims) {
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.FLOAT64, dims));
    for (long i = 0; i < tensor.size(); i++) {
      tensor.setDouble(i, 4 * Math.sin(1.7 * i + 0.3 * tensor.size() + dims.length));
    }
    return tensor;
  }

  static Tensor positive(long... dims) {
    Tensor tensor = spread(dims);
    tensor.mapFrom(tensor, x -> Math.abs(x) / 2 + 0.3);
    return tensor;
  }

  static Tensor longs(long... values) {
    return Tensor.of(values);
  }

  /** Returns an int64 matrix with that many columns. */
  static Tensor indices(int columns, long... values) {
    return Tensor.of(values, values.length / columns, columns);
  }
}
