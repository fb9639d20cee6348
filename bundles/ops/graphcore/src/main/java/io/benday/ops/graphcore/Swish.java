package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The activation x * sigmoid(x). */
@Component(service = OpDefinition.class)
public final class Swish extends Synonym {
  public Swish() {
    super("Swish", OpId.onnx("Swish").since(24), operands -> operands.floating(0));
  }
}
