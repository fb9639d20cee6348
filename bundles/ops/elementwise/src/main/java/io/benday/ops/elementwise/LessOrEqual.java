package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Whether a &le; b. */
@Component(service = OpDefinition.class)
public final class LessOrEqual extends Comparison {
  @Override
  public OpId id() {
    return OpId.onnx("LessOrEqual").since(12);
  }

  @Override
  boolean holds(int order) {
    return order <= 0;
  }
}
