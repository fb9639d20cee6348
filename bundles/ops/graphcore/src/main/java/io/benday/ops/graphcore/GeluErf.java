package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The Gaussian error linear unit, in its exact form. */
@Component(service = OpDefinition.class)
public final class GeluErf extends Synonym {
  public GeluErf() {
    super("GeluErf", OpId.onnx("Gelu"), operands -> operands.floating(0));
  }
}
