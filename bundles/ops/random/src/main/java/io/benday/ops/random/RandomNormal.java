package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Normally distributed numbers, in the given {@code shape}. */
@Component(service = OpDefinition.class)
public final class RandomNormal extends Sampling {
  public RandomNormal() {
    super(Distribution.NORMAL);
  }

  @Override
  public OpId id() {
    return OpId.onnx("RandomNormal").since(1);
  }
}
