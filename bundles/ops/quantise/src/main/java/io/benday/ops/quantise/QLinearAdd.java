package io.benday.ops.quantise;

import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Add on quantised tensors. */
@Component(service = OpDefinition.class)
public final class QLinearAdd extends QuantisedBinaryOp {
  public QLinearAdd() {
    super("Add");
  }
}
