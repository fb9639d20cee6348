package io.benday.ops.shape;

import io.benday.ir.GraphText;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.stream.LongStream;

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

  /** Returns the float32 elements 0, 1, 2 and so on. */
  static Tensor counting(long... dims) {
    Shape shape = Shape.of(dims);
    return Tensor.of(LongStream.range(0, shape.size()).toArray())
        .cast(DataType.FLOAT32)
        .reshape(shape);
  }
}
