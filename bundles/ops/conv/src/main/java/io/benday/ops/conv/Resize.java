package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Resamples to the scales or the sizes that its inputs give. */
@Component(service = OpDefinition.class)
public final class Resize extends Resampling {
  @Override
  public OpId id() {
    return OpId.onnx("Resize").since(10);
  }
}
