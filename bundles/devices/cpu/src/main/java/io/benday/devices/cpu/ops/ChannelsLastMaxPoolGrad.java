package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** MaxPoolGrad. */
@Component(service = OpDefinition.class)
public final class ChannelsLastMaxPoolGrad extends ChannelsLastOp {
  public ChannelsLastMaxPoolGrad() {
    super(CpuOps.MAX_POOL_GRAD);
  }

  @Override
  Shape outputShape(Operands operands) {
    return operands.shape(1);
  }

  @Override
  Value spellOrdinary(Expansion node) {
    return node.op(OpId.benday("MaxPoolGrad"), channelsFirst(node, 0), channelsFirst(node, 1))
        .with(node.attributes())
        .output();
  }
}
