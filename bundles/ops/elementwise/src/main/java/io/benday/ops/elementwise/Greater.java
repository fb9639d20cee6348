package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Whether a &gt; b. */
@Component(service = OpDefinition.class)
public final class Greater extends Comparison {
  @Override
  public OpId id() {
    return OpId.onnx("Greater").since(1);
  }

  @Override
  boolean holds(int order) {
    return order > 0;
  }
}
