package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** LeakyRelu on a quantised tensor. */
@Component(service = OpDefinition.class)
public final class QLinearLeakyRelu extends QuantisedUnaryOp {
  @Override
  public OpId id() {
    return microsoft("QLinearLeakyRelu");
  }

  @Override
  Value apply(Expansion node, Value real) {
    return node.op("LeakyRelu", real).with(node.attributes()).output();
  }
}
