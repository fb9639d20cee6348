package io.benday.devices.ipusim.kernels.reduce;

import io.benday.devices.ipusim.kernels.elementwise.Steps;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.Reductions;
import io.benday.tile.ops.UnaryOp;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The steps of a node that reduces. There are many, so each one's name says what it does. */
final class ReductionSteps extends Steps {
  ReductionSteps(Growth growth) {
    super(growth);
  }

  @Override
  public String name(String part) {
    return growth().name() + "/" + part;
  }

  /** Returns an input in the type that the node works in, as squares overflow 16-bit floats. */
  TileTensor wideInput(int input) {
    return cast(growth().input(input), wideType());
  }

  DataType wideType() {
    DataType type = growth().dataType(0);
    return type.isFloating() && type != DataType.FLOAT64 ? DataType.FLOAT32 : DataType.FLOAT64;
  }

  /** Gives a result the type and shape of an output. */
  TileTensor asOutput(int output, TileTensor result) {
    TensorType type = Nodes.outputType(growth(), output);
    return cast(result, type.dataType()).reshape(type.shape().dims());
  }

  /**
   * Gives results the types and shapes of the outputs, and leaves out those that the node lacks.
   */
  List<TileTensor> outputs(TileTensor... results) {
    return IntStream.range(0, growth().outputCount())
        .mapToObj(output -> asOutput(output, results[output]))
        .toList();
  }

  TileTensor scalarLike(TileTensor like, double value) {
    return scalar(like.dataType(), value);
  }

  TileTensor zeroUnless(TileTensor condition, TileTensor x) {
    return select(x, scalarLike(x, 0), condition);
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
    boolean isOwn = x.dataType() != growth().dataType(0);
    return isOwn || (growth().mayOverwrite(0) && x.isWritable())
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
