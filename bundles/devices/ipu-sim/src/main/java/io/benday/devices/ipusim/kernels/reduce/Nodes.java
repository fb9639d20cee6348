package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** What the kernels of this package ask of their nodes. */
final class Nodes {
  private Nodes() {}

  static Set<OpId> onnx(String... types) {
    return Arrays.stream(types).map(OpId::onnx).collect(Collectors.toUnmodifiableSet());
  }

  static String opOf(Operands operands) {
    return operands.node().op().type();
  }

  static TensorType outputType(Operands operands, int output) {
    return (TensorType) operands.node().output(output).type();
  }

  /** Returns an axis and all after it. */
  static long[] axesFrom(Shape shape, long axis) {
    return LongStream.range(shape.axis(axis), shape.rank()).toArray();
  }
}
