package io.benday.ops.quantise;

import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Mul on quantised tensors. */
@Component(service = OpDefinition.class)
public final class QLinearMul extends QuantisedBinaryOp {
  public QLinearMul() {
    super("Mul");
  }
}
