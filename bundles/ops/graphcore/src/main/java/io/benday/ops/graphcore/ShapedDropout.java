package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Stochastic;
import io.benday.op.TrainingAware;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;

/**
 * Dropout whose mask has the {@code shape} given and is broadcast, so that whole rows or channels
 * go together. It drops only in training.
 */
@Component(service = OpDefinition.class)
public final class ShapedDropout extends GraphcoreOp
    implements Stochastic, TrainingAware, Decomposable {
  public ShapedDropout() {
    super("ShapedDropout");
  }

  @Override
  public boolean isPure() {
    return false;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    if (!(ratio(operands) >= 0 && ratio(operands) < 1)) {
      throw operands.invalid("the ratio must be at least 0 and below 1, but is " + ratio(operands));
    }
    long[] mask = operands.attributes().getInts("shape");
    if (Arrays.stream(mask).anyMatch(dim -> dim < 0) || !Shape.of(mask).mayBroadcastTo(x.shape())) {
      throw operands.invalid(
          "a mask of shape %s does not broadcast to shape %s"
              .formatted(Arrays.toString(mask), x.shape()));
    }
    return List.of(x);
  }

  private static float ratio(Operands operands) {
    return operands.attributes().getFloat("ratio", 0.5f);
  }

  @Override
  public List<Value> draw(Expansion parts, Supplier<Value> key, boolean training) {
    if (!training) {
      return forInference(parts);
    }
    Value x = parts.input(0);
    Value shape = parts.longs(parts.attributes().getInts("shape"));
    Value noise = parts.op(OpId.benday("UniformNoise"), key.get(), shape).output();
    Value dropped = parts.apply("Less", noise, parts.scalarLike(noise, ratio(parts)));
    Value boost = parts.scalarLike(x, 1 / (1.0 - ratio(parts)));
    return List.of(parts.mul(x, parts.apply("Where", dropped, parts.scalarLike(x, 0), boost)));
  }

  @Override
  public List<Value> forInference(Expansion parts) {
    return List.of(parts.input(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return forInference(parts);
  }
}
