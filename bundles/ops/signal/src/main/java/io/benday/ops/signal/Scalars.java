package io.benday.ops.signal;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;

/** Reads the inputs that hold one number. Exporters give them rank 0 or rank 1. */
final class Scalars {
  private Scalars() {}

  static Tensor known(Operands operands, int input, String name) {
    Tensor scalar = operands.known(input);
    if (scalar.size() != 1) {
      throw operands.invalid(name + " must be one value, but has shape " + scalar.shape());
    }
    return scalar;
  }

  /** Returns a size, which is {@link Shape#UNKNOWN} until the input's data is known. */
  static long size(Operands operands, int input, String name, long least) {
    operands.integer(input);
    if (operands.findKnown(input).isEmpty()) {
      return Shape.UNKNOWN;
    }
    long size = known(operands, input, name).getLong(0);
    if (size < least || size > Integer.MAX_VALUE) {
      throw operands.invalid(
          "%s must be from %d to %d, but is %d".formatted(name, least, Integer.MAX_VALUE, size));
    }
    return size;
  }

  /** Returns the type that the attribute {@code output_datatype} names. */
  static DataType outputType(Operands operands) {
    DataType type =
        DataType.ofOnnxCode(
            operands.attributes().getInt("output_datatype", DataType.FLOAT32.onnxCode()));
    if (!type.isNumeric()) {
      throw operands.invalid("output_datatype must be a numeric type, but is " + type);
    }
    return type;
  }
}
