package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Numbers spread evenly from {@code low} to {@code high}, in the given {@code shape}. */
@Component(service = OpDefinition.class)
public final class RandomUniform extends Sampling {
  public RandomUniform() {
    super(Distribution.UNIFORM);
  }

  @Override
  public OpId id() {
    return OpId.onnx("RandomUniform").since(1);
  }
}
