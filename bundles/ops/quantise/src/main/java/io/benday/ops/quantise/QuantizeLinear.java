package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/**
 * Rounds real numbers to codes, with a scale for the tensor, for each channel or for each block.
 */
@Component(service = OpDefinition.class)
public final class QuantizeLinear extends Quantiser {
  @Override
  public OpId id() {
    return OpId.onnx("QuantizeLinear").since(10);
  }
}
