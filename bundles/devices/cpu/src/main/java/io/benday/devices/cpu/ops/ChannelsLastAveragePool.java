package io.benday.devices.cpu.ops;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** AveragePool. */
@Component(service = OpDefinition.class)
public final class ChannelsLastAveragePool extends ChannelsLastOp {
  public ChannelsLastAveragePool() {
    super(CpuOps.AVERAGE_POOL);
  }

  @Override
  Shape outputShape(Operands operands) {
    return pooled(operands);
  }

  @Override
  Value spellOrdinary(Expansion node) {
    return node.op("AveragePool", channelsFirst(node, 0)).with(node.attributes()).output();
  }
}
