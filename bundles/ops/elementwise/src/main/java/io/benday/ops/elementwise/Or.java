package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Whether either input holds. */
@Component(service = OpDefinition.class)
public final class Or extends LogicalOp {
  @Override
  public OpId id() {
    return OpId.onnx("Or").since(1);
  }

  @Override
  boolean apply(boolean a, boolean b) {
    return a || b;
  }
}
