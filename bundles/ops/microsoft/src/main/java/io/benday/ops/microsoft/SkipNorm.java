package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/**
 * Adds a bias and a residual to the input, and normalises the last axis of the sum. The optional
 * outputs are the mean, the inverse deviation and the sum.
 */
abstract class SkipNorm extends MicrosoftOp {
  static final int SCALE = 2;

  private static final int SKIP = 1;

  private final int bias;

  SkipNorm(String type, int bias) {
    super(type);
    this.bias = bias;
  }

  /** Returns the result, the mean and the inverse deviation. */
  abstract List<Value> normalise(Precision precision, Value sum);

  @Override
  public final List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    operands.typed(SKIP, x.dataType());
    operands.floating(SCALE);
    Checks.addable(operands, SKIP, "skip", x.shape());
    for (int input = SCALE; input <= bias; input++) {
      Checks.perFeature(
          operands, input, input == SCALE ? "gamma" : input == bias ? "bias" : "beta");
    }
    TensorType statistics = TensorType.inferring(DataType.FLOAT32, () -> x.shape().withDim(-1, 1));
    return List.of(x, statistics, statistics, x);
  }

  /** The bias goes first, so that a device can fuse both terms into the product before. */
  @Override
  public final List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    Value sum = parts.add(precision.plusInput(precision.input(0), bias), precision.input(SKIP));
    List<Value> results = normalise(precision, sum);
    return List.of(
        precision.leave(results.get(0)),
        precision.convert(results.get(1), DataType.FLOAT32),
        precision.convert(results.get(2), DataType.FLOAT32),
        precision.leave(sum));
  }
}
