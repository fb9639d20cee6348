package io.benday.ops.norm;

import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;

/** What Softmax and LogSoftmax share. */
abstract class SoftmaxFamily implements OpDefinition, PlainKernel, Differentiable {
  /** Before opset 13 the input counts as a matrix, whose rows span the axis and all after it. */
  static Lanes lanes(Operands operands) {
    return operands.opset() < 13
        ? Lanes.from(operands.shape(0), operands.attributes().getInt("axis", 1))
        : Lanes.along(operands.shape(0), operands.attributes().getInt("axis", -1));
  }

  /** Normalises a lane whose greatest element is 0, so that no exponential overflows. */
  abstract void normalize(double[] lane);

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    return List.of(TensorType.inferring(x.dataType(), () -> lanes(operands).shape()));
  }

  @Override
  public void evaluate(Invocation call) {
    double[] y =
        lanes(call)
            .map(
                call,
                (lane, _) -> {
                  double max = Arrays.stream(lane).max().orElse(0);
                  Arrays.setAll(lane, i -> lane[i] - max);
                  normalize(lane);
                });
    call.output(0).setDoubles(y);
  }
}
