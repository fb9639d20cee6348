package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Rounds to the nearest whole number, and halves to the even one. */
@Component(service = OpDefinition.class)
public final class NearbyInt extends Synonym {
  public NearbyInt() {
    super("NearbyInt", OpId.onnx("Round"), operands -> operands.floating(0));
  }
}
