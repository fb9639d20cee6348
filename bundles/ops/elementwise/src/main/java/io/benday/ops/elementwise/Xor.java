package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Whether exactly one of the two inputs holds. */
@Component(service = OpDefinition.class)
public final class Xor extends LogicalOp {
  @Override
  public OpId id() {
    return OpId.onnx("Xor").since(1);
  }

  @Override
  boolean apply(boolean a, boolean b) {
    return a != b;
  }
}
