package io.benday.ops.quantise;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;

/** The convolution of quantised images and weights, plus an int32 bias, quantised again. */
abstract class QuantisedConvolution extends QuantisedOp implements Decomposable {
  private static final int X = 0;
  private static final int W = 3;
  private static final int Y_SCALE = 6;
  private static final int BIAS = 8;

  @Override
  public final List<ValueType> infer(Operands operands) {
    Codes.byteType(operands, X, X + 2);
    Codes.byteType(operands, W, W + 2);
    if (operands.has(BIAS)) {
      operands.typed(BIAS, DataType.INT32);
    }
    TensorType result =
        TensorType.inferring(
            Codes.byteType(operands, Y_SCALE + 1), () -> Images.convolved(operands, W));
    Images.requirePerFilter(operands, W + 1, W);
    Images.requirePerFilter(operands, BIAS, W);
    return List.of(result);
  }

  @Override
  public final List<Value> decompose(Expansion node) {
    return List.of(Steps.channelsFirst(node, node.input(X), images -> convolve(node, images)));
  }

  private static Value convolve(Expansion node, Value images) {
    Value sums =
        node.op("ConvInteger", images, node.input(W), node.input(X + 2), node.input(W + 2))
            .with(node.attributes().without("channels_last"))
            .output();
    Value biased = node.has(BIAS) ? node.add(sums, perFilter(node, BIAS)) : sums;
    Value factor = node.mul(Steps.single(node, X + 1), perFilter(node, W + 1));
    return Steps.requantise(node, biased, factor, Y_SCALE);
  }

  private static Value perFilter(Expansion node, int input) {
    long[] dims = new long[node.shape(W).rank() - 1];
    Arrays.fill(dims, 1);
    dims[0] = node.shape(input).size();
    return node.reshape(node.input(input), dims);
  }
}
