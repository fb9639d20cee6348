package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Multiplies floats by weights of 2, 4 or 8 bits, which have a scale for each block of inputs. Only
 * the weights are quantised, so gradients flow to the floats and the bias.
 */
@Component(service = OpDefinition.class)
public final class MatMulNBits implements OpDefinition, Decomposable, Foldable, Differentiable {
  private static final int BIAS = 5;

  @Override
  public OpId id() {
    return QuantisedOp.microsoft("MatMulNBits");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType left = operands.floating(0);
    long inputs = operands.attributes().getInt("K");
    long outputs = operands.attributes().getInt("N");
    if (inputs < 1 || outputs < 1) {
      throw operands.invalid(
          "K and N must be positive, but are %d and %d".formatted(inputs, outputs));
    }
    return List.of(
        TensorType.inferring(
            left.dataType(), () -> Products.shape(left.shape(), Shape.of(inputs, outputs))));
  }

  /** Spelled out early, the weights can be unpacked once for all of a session's plans. */
  @Override
  public List<Value> fold(Expansion node) {
    return decompose(node);
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value product = multiply(node, node.input(0), node.transpose(weights(node), 1, 0));
    return List.of(Steps.castTo(node, Steps.plus(node, product, BIAS), node.dataType(0)));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0 || input == BIAS;
  }

  @Override
  public void differentiate(Backward pass) {
    Value gradient = pass.outputGradient(0);
    if (pass.needs(0)) {
      Value product = multiply(pass, gradient, weights(pass));
      pass.contribute(0, Steps.castTo(pass, product, pass.dataType(0)));
    }
    if (pass.has(BIAS) && pass.needs(BIAS)) {
      pass.contribute(BIAS, Steps.castTo(pass, gradient, pass.dataType(BIAS)));
    }
  }

  /** Returns N rows of K floats, in the type that products are summed in. */
  private static Value weights(Expansion node) {
    Value weights =
        node.op(
                DequantizeBlocks.ID,
                node.input(1),
                node.input(2),
                Steps.optional(node, 3),
                Steps.optional(node, 4))
            .with(node.attributes())
            .output();
    DataType type = node.dataType(0);
    return Steps.castTo(node, weights, type == DataType.FLOAT64 ? type : DataType.FLOAT32);
  }

  private static Value multiply(Expansion node, Value left, Value weights) {
    return node.apply("MatMul", Steps.castTo(node, left, weights.dataType()), weights);
  }
}
