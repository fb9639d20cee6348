package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Numbers spread evenly from {@code low} to {@code high}, in the input's shape. */
@Component(service = OpDefinition.class)
public final class RandomUniformLike extends Sampling {
  public RandomUniformLike() {
    super(Distribution.UNIFORM);
  }

  @Override
  public OpId id() {
    return OpId.onnx("RandomUniformLike").since(1);
  }
}
