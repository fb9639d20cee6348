package io.benday.ops.elementwise;

import io.benday.ir.GraphText;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;

/** Short ways to write this package's test data. */
final class Data {
  private Data() {}

  static Tensor tensor(String type, String elements) {
    return GraphText.parse("constant c: " + type + " = [" + elements + "]")
        .value("c")
        .constant()
        .orElseThrow();
  }

  static Tensor longs(long... values) {
    return Tensor.of(values);
  }

  static Tensor floats(double... values) {
    return Tensor.of(values).cast(DataType.FLOAT32);
  }
}
