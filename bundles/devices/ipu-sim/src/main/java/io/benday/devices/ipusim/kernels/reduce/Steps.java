package io.benday.devices.ipusim.kernels.reduce;

import io.benday.devices.ipusim.kernels.elementwise.BroadcastOption;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.Reductions;
import io.benday.tile.ops.UnaryOp;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Adds tile ops to the program of one node. */
record Steps(Growth growth) {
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

  TileGraph graph() {
    return growth.graph();
  }

  Sequence program() {
    return growth.program();
  }

  String name(String part) {
    return growth.name() + "/" + part;
  }

  private String name(Enum<?> op) {
    return name(op.name().toLowerCase(Locale.ROOT));
  }

  /** Returns an input in the type that the node works in, as squares overflow 16-bit floats. */
  TileTensor wideInput(int input) {
    return cast(growth.input(input), wideType());
  }

  DataType wideType() {
    DataType type = growth.dataType(0);
    return type.isFloating() && type != DataType.FLOAT64 ? DataType.FLOAT32 : DataType.FLOAT64;
  }

  /** Gives a result the type and shape of an output. */
  TileTensor asOutput(int output, TileTensor result) {
    TensorType type = outputType(growth, output);
    return cast(result, type.dataType()).reshape(type.shape().dims());
  }

  /**
   * Gives results the types and shapes of the outputs, and leaves out those that the node lacks.
   */
  List<TileTensor> outputs(TileTensor... results) {
    return IntStream.range(0, growth.outputCount())
        .mapToObj(output -> asOutput(output, results[output]))
        .toList();
  }

  TileTensor cast(TileTensor x, DataType type) {
    return x.dataType() == type
        ? x
        : ElementwiseOps.cast(graph(), x, type, program(), name("cast"));
  }

  TileTensor scalarLike(TileTensor like, double value) {
    return ElementwiseOps.scalar(graph(), like.dataType(), value);
  }

  TileTensor map(UnaryOp op, TileTensor x) {
    return ElementwiseOps.map(graph(), op, x, program(), name(op));
  }

  TileTensor map(BinaryOp op, TileTensor a, TileTensor b) {
    return ElementwiseOps.map(graph(), op, a, b, program(), name(op), BroadcastOption.of(growth));
  }

  /** Works in place on a tensor that the node has made, and returns it. */
  TileTensor update(UnaryOp op, TileTensor own) {
    ElementwiseOps.mapInPlace(graph(), op, own, program(), name(op));
    return own;
  }

  /** Works in place on a tensor that the node has made, and returns it. */
  TileTensor update(BinaryOp op, TileTensor own, TileTensor other) {
    ElementwiseOps.mapInPlace(
        graph(), op, own, other, program(), name(op), BroadcastOption.of(growth));
    return own;
  }

  TileTensor zeroUnless(TileTensor condition, TileTensor x) {
    return ElementwiseOps.select(
        graph(), x, scalarLike(x, 0), condition, program(), name("select"));
  }

  /** Reduces to a shape that broadcasts against x. */
  TileTensor reduce(Reduction op, TileTensor x, long... axes) {
    return reduce(op, x, x.dataType(), axes);
  }

  TileTensor reduce(Reduction op, TileTensor x, DataType resultType, long... axes) {
    long[] kept = x.shape().dims();
    Arrays.stream(axes).forEach(axis -> kept[x.shape().axis(axis)] = 1);
    return Reductions.reduce(graph(), x, axes, op, resultType, program(), name(op)).reshape(kept);
  }

  /**
   * Returns input 0, widened, less each lane's greatest element, so that no exponential overflows.
   */
  TileTensor belowMaximum(long... axes) {
    TileTensor x = wideInput(0);
    TileTensor maximum = reduce(Reduction.MAX, x, axes);
    boolean isOwn = x.dataType() != growth.dataType(0);
    return isOwn || (growth.mayOverwrite(0) && x.isWritable())
        ? update(BinaryOp.SUBTRACT, x, maximum)
        : map(BinaryOp.SUBTRACT, x, maximum);
  }

  /** Returns input 0's log-probabilities, widened. */
  TileTensor logSoftmax(long... axes) {
    TileTensor shifted = belowMaximum(axes);
    TileTensor sum = reduce(Reduction.ADD, map(UnaryOp.EXPONENT, shifted), axes);
    return update(BinaryOp.SUBTRACT, shifted, update(UnaryOp.LOGARITHM, sum));
  }
}
