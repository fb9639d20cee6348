package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Resize's forerunner, which differs from Resize at opset 10 in where the scales are. */
@Component(service = OpDefinition.class)
public final class Upsample extends Resampling {
  @Override
  public OpId id() {
    return OpId.onnx("Upsample").since(1);
  }
}
