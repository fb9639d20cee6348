package io.benday.ops.ml;

import io.benday.ir.Attribute;
import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import java.util.stream.IntStream;

/** Short ways to write ai.onnx.ml nodes and their data. */
final class Ml {
  private Ml() {}

  static OpCheck op(String type) {
    return OpCheck.of(new OpId("ai.onnx.ml", type, 5));
  }

  static Attribute floats(float... values) {
    return new Attribute.OfFloats(
        IntStream.range(0, values.length).mapToObj(at -> values[at]).toList());
  }

  static Attribute strings(String... values) {
    return new Attribute.OfStrings(List.of(values));
  }

  static long[] ints(long... values) {
    return values;
  }

  static Tensor rows(int columns, float... values) {
    return Tensor.of(values, values.length / columns, columns);
  }

  static Tensor text(String... values) {
    return Tensor.of(values);
  }

  static Tensor longs(long... values) {
    return Tensor.of(values);
  }
}
