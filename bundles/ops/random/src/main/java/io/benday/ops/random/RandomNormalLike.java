package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Normally distributed numbers, in the input's shape. */
@Component(service = OpDefinition.class)
public final class RandomNormalLike extends Sampling {
  public RandomNormalLike() {
    super(Distribution.NORMAL);
  }

  @Override
  public OpId id() {
    return OpId.onnx("RandomNormalLike").since(1);
  }
}
