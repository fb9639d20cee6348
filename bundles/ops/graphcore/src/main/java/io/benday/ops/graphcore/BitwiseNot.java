package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Flips every bit of an integer. */
@Component(service = OpDefinition.class)
public final class BitwiseNot extends Synonym {
  public BitwiseNot() {
    super("BitwiseNot", OpId.onnx("BitwiseNot"), operands -> operands.integer(0));
  }
}
