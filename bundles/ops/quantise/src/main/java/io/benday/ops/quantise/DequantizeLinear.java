package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Turns codes back into the real numbers that they stand for. */
@Component(service = OpDefinition.class)
public final class DequantizeLinear extends Dequantiser {
  @Override
  public OpId id() {
    return OpId.onnx("DequantizeLinear").since(10);
  }
}
