package io.benday.ops.norm;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import java.util.PrimitiveIterator;

/** The scale (input 1) and optional bias (input 2) that broadcast over a normalised input 0. */
final class Affine {
  private Affine() {}

  static void check(Operands operands) {
    for (int input = 1; input <= 2; input++) {
      if ((input == 1 || operands.has(input))
          && !operands.floating(input).shape().mayBroadcastTo(operands.shape(0))) {
        throw operands.invalid(
            "the %s of shape %s does not broadcast to the input's shape %s"
                .formatted(
                    input == 1 ? "scale" : "bias", operands.shape(input), operands.shape(0)));
      }
    }
  }

  /** Fills output 0. */
  static void apply(Invocation call, double[] normalized) {
    Tensor y = call.output(0);
    Tensor scale = call.input(1);
    Tensor bias = call.has(2) ? call.input(2) : Tensor.scalar(y.dataType(), 0);
    PrimitiveIterator.OfLong inScale = ElementMap.broadcast(scale.shape(), y.shape()).indices();
    PrimitiveIterator.OfLong inBias = ElementMap.broadcast(bias.shape(), y.shape()).indices();
    for (int i = 0; i < normalized.length; i++) {
      y.setDouble(
          i,
          normalized[i] * scale.getDouble(inScale.nextLong()) + bias.getDouble(inBias.nextLong()));
    }
  }

  /** Contributes the gradients that come through output 0, for all three inputs. */
  static void differentiate(Backward pass, Standardization standardization) {
    Value dy = Standardization.widen(pass, pass.outputGradient(0));
    if (pass.needs(0)) {
      Value scale = Standardization.widen(pass, pass.input(1));
      contribute(pass, 0, standardization.inputGradient(pass.mul(dy, scale)));
    }
    if (pass.needs(1)) {
      contribute(pass, 1, pass.mul(dy, standardization.result()));
    }
    if (pass.needs(2)) {
      contribute(pass, 2, dy);
    }
  }

  /** Contributes a gradient that was worked out in a wider type. */
  static void contribute(Backward pass, int input, Value gradient) {
    pass.contribute(input, Standardization.convert(pass, gradient, pass.dataType(input)));
  }
}
