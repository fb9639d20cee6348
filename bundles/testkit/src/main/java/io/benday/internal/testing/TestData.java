package io.benday.internal.testing;

import io.benday.ir.GraphText;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.stream.LongStream;

/** Short ways to write test data. */
public final class TestData {
  private TestData() {}

  /** Takes the type and the elements as the text form spells them. */
  public static Tensor tensor(String type, String elements) {
    return GraphText.parse("constant c: " + type + " = [" + elements + "]")
        .value("c")
        .constant()
        .orElseThrow();
  }

  public static Tensor longs(long... values) {
    return Tensor.of(values);
  }

  public static Tensor floats(double... values) {
    return Tensor.of(values).cast(DataType.FLOAT32);
  }

  /** Returns the float32 elements 0, 1, 2 and so on. */
  public static Tensor counting(long... dims) {
    Shape shape = Shape.of(dims);
    return Tensor.of(LongStream.range(0, shape.size()).toArray())
        .cast(DataType.FLOAT32)
        .reshape(shape);
  }

  /** Returns float32 elements between -1 and 1, which do not repeat. */
  public static Tensor wave(long... dims) {
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.FLOAT32, dims));
    for (long i = 0; i < tensor.size(); i++) {
      tensor.setDouble(i, Math.sin(1.7 * i + tensor.size()));
    }
    return tensor;
  }
}
