package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Whether a &ge; b. */
@Component(service = OpDefinition.class)
public final class GreaterOrEqual extends Comparison {
  @Override
  public OpId id() {
    return OpId.onnx("GreaterOrEqual").since(12);
  }

  @Override
  boolean holds(int order) {
    return order >= 0;
  }
}
