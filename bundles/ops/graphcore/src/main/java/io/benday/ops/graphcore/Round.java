package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The standard Round, for models whose opset lacks it. */
@Component(service = OpDefinition.class)
public final class Round extends Synonym {
  public Round() {
    super("Round", OpId.onnx("Round"), operands -> operands.floating(0));
  }
}
