package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/**
 * ConvInputGrad, whose gradient and result have their channels last. The weights keep ONNX's
 * layout.
 */
@Component(service = OpDefinition.class)
public final class ChannelsLastConvInputGrad extends ChannelsLastOp {
  public ChannelsLastConvInputGrad() {
    super(CpuOps.CONV_INPUT_GRAD);
  }

  @Override
  Shape outputShape(Operands operands) {
    return statedShape(operands, 2);
  }

  @Override
  Value spellOrdinary(Expansion node) {
    return node.op(
            OpId.benday("ConvInputGrad"), channelsFirst(node, 0), node.input(1), node.input(2))
        .with(node.attributes())
        .output();
  }
}
