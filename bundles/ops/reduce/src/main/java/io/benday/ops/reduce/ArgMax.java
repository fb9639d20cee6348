package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The position of the greatest element along an axis. */
@Component(service = OpDefinition.class)
public final class ArgMax extends ArgExtremum {
  @Override
  public OpId id() {
    return OpId.onnx("ArgMax").since(1);
  }

  @Override
  int direction() {
    return 1;
  }
}
