package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Whether a &lt; b. */
@Component(service = OpDefinition.class)
public final class Less extends Comparison {
  @Override
  public OpId id() {
    return OpId.onnx("Less").since(1);
  }

  @Override
  boolean holds(int order) {
    return order < 0;
  }
}
