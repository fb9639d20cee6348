package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import org.osgi.service.component.annotations.Component;

/** The leaky rectifier with a learned slope: x where x > 0, and slope * x elsewhere. */
@Component(service = OpDefinition.class)
public final class PRelu implements OpDefinition, PlainKernel, Differentiable, Elementwise {
  @Override
  public OpId id() {
    return OpId.onnx("PRelu").since(6);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.numeric(0);
    Shape slope = operands.typed(1, x.dataType()).shape();
    if (x.shape().isRanked()
        && slope.isRanked()
        && !x.shape().broadcast(slopeShape(operands)).isCompatibleWith(x.shape())) {
      throw operands.invalid("a slope of shape " + slope + " does not broadcast to " + x.shape());
    }
    return List.of(x);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor slope = call.input(1);
    Tensor y = call.output(0);
    PrimitiveIterator.OfLong slopes = ElementMap.broadcast(slopeShape(call), x.shape()).indices();
    for (long i = 0; i < y.size(); i++) {
      long at = slopes.nextLong();
      double value = x.getDouble(i);
      if (x.dataType().isFloating()) {
        y.setDouble(i, value < 0 ? value * slope.getDouble(at) : value);
      } else {
        y.setLong(i, value < 0 ? x.getLong(i) * slope.getLong(at) : x.getLong(i));
      }
    }
  }

  @Override
  public void differentiate(Backward pass) {
    Value x = pass.input(0);
    Value dy = pass.outputGradient(0);
    Value slope =
        isPerChannel(pass)
            ? pass.reshape(pass.input(1), slopeShape(pass).dimsOrUnknown())
            : pass.input(1);
    Value positive = Formulas.isAbove(pass, x, 0);
    if (pass.needs(0)) {
      pass.contribute(0, pass.apply("Where", positive, dy, pass.mul(dy, slope)));
    }
    if (pass.needs(1)) {
      Value perElement = Formulas.maskedUnless(pass, positive, pass.mul(dy, x));
      pass.contribute(
          1,
          isPerChannel(pass)
              ? pass.reshapeLike(pass.sumLike(perElement, slope), pass.input(1))
              : perElement);
    }
  }

  /** Before opset 7, a list of slopes has one for each channel. */
  private static boolean isPerChannel(Operands operands) {
    return operands.opset() < 7 && operands.shape(1).rank() == 1 && operands.shape(0).rank() > 2;
  }

  private static Shape slopeShape(Operands operands) {
    if (!isPerChannel(operands)) {
      return operands.shape(1);
    }
    long[] dims = new long[operands.shape(0).rank() - 1];
    Arrays.fill(dims, 1);
    dims[0] = operands.shape(1).dimOrUnknown(0);
    return Shape.of(dims);
  }

  @Override
  public boolean isElementwise(Operands operands) {
    return operands.opset() >= 7;
  }
}
