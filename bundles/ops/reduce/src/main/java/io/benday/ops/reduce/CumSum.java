package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.PrimitiveIterator;
import org.osgi.service.component.annotations.Component;

/**
 * Running sums along an axis. With {@code exclusive} each leaves out its own element, and with
 * {@code reverse} they run from the end.
 */
@Component(service = OpDefinition.class)
public final class CumSum implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("CumSum").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape axis = operands.integer(1).shape();
    if (axis.isStatic() && axis.size() != 1) {
      throw operands.invalid("the axis must be a scalar, but has shape " + axis);
    }
    return List.of(operands.numeric(0));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    int axis = x.shape().axis(call.input(1).getLong(0));
    long dim = x.shape().dim(axis);
    long stride = x.shape().strides()[axis];
    boolean exclusive = call.attributes().getFlag("exclusive", false);
    boolean reverse = isReversed(call);
    PrimitiveIterator.OfLong starts =
        ElementMap.dense(x.shape())
            .slice(axis, reverse ? dim - 1 : 0, Math.min(dim, 1), 1)
            .indices();
    long step = reverse ? -stride : stride;
    while (starts.hasNext()) {
      long from = starts.nextLong();
      accumulate(x, from, y, exclusive ? from + step : from, step, exclusive ? dim - 1 : dim);
    }
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(
        0,
        pass.op("CumSum", pass.outputGradient(0), pass.input(1))
            .with(pass.attributes())
            .with("reverse", !isReversed(pass))
            .output());
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }

  private static void accumulate(Tensor x, long from, Tensor y, long to, long step, long count) {
    double floatSum = 0;
    long integerSum = 0;
    for (long i = 0; i < count; i++) {
      if (x.dataType().isFloating()) {
        floatSum += x.getDouble(from + i * step);
        y.setDouble(to + i * step, floatSum);
      } else {
        integerSum += x.getLong(from + i * step);
        y.setLong(to + i * step, integerSum);
      }
    }
  }

  private static boolean isReversed(Operands operands) {
    return operands.attributes().getFlag("reverse", false);
  }
}
