package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Whether both inputs hold. */
@Component(service = OpDefinition.class)
public final class And extends LogicalOp {
  @Override
  public OpId id() {
    return OpId.onnx("And").since(1);
  }

  @Override
  boolean apply(boolean a, boolean b) {
    return a && b;
  }
}
