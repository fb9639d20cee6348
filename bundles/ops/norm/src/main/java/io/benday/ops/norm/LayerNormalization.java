package io.benday.ops.norm;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Brings the last axes to zero mean and unit variance, then scales and shifts. The mean and the
 * inverse deviation are optional outputs.
 */
@Component(service = OpDefinition.class)
public final class LayerNormalization implements OpDefinition, PlainKernel, Differentiable {
  /** It is standard from opset 17, but ONNX Runtime writes it into models of any opset. */
  @Override
  public OpId id() {
    return OpId.onnx("LayerNormalization").since(1);
  }

  private static Lanes lanes(Operands operands) {
    return Lanes.from(operands.shape(0), operands.attributes().getInt("axis", -1));
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    Affine.check(operands);
    DataType stash = DataType.ofOnnxCode(operands.attributes().getInt("stash_type", 1));
    if (!stash.isFloating()) {
      throw operands.invalid("stash_type must be a floating-point type, but is " + stash);
    }
    TensorType statistics = TensorType.inferring(stash, () -> lanes(operands).statisticsShape());
    return List.of(x, statistics, statistics);
  }

  @Override
  public void evaluate(Invocation call) {
    double epsilon = Moments.epsilon(call);
    double[] normalized =
        lanes(call)
            .map(
                call,
                (lane, number) -> {
                  Moments moments = Moments.of(lane);
                  moments.standardize(lane, epsilon);
                  if (call.outputCount() > 1) {
                    call.output(1).setDouble(number, moments.mean());
                  }
                  if (call.outputCount() > 2) {
                    call.output(2).setDouble(number, moments.inverseDeviation(epsilon));
                  }
                });
    Affine.apply(call, normalized);
  }

  /** Works the statistics out again, since the forward node seldom has them as outputs. */
  @Override
  public void differentiate(Backward pass) {
    Lanes lanes = lanes(pass);
    Standardization standardization = Standardization.aboutMean(pass, lanes);
    Affine.differentiate(pass, standardization);
    if (reachesInput(pass, 1)) {
      Value share =
          pass.scale(Standardization.widen(pass, pass.outputGradient(1)), 1.0 / lanes.length());
      Affine.contribute(pass, 0, pass.expandLike(share, pass.input(0)));
    }
    if (reachesInput(pass, 2)) {
      Value share =
          pass.scale(Standardization.widen(pass, pass.outputGradient(2)), -1.0 / lanes.length());
      Value inverse = standardization.inverseDeviation();
      Value slope = pass.mul(pass.mul(inverse, inverse), standardization.result());
      Affine.contribute(pass, 0, pass.mul(share, slope));
    }
  }

  private static boolean reachesInput(Backward pass, int output) {
    return pass.needs(0) && output < pass.outputCount() && pass.hasOutputGradient(output);
  }
}
