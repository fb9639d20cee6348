package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * ConvWeightGrad, whose gradient and image have their channels last. The result has ONNX's layout.
 */
@Component(service = OpDefinition.class)
public final class ChannelsLastConvWeightGrad extends ChannelsLastOp {
  public ChannelsLastConvWeightGrad() {
    super(CpuOps.CONV_WEIGHT_GRAD);
  }

  @Override
  Shape outputShape(Operands operands) {
    return Shape.of(operands.known(2).toLongArray());
  }

  @Override
  public List<Value> decompose(Expansion node) {
    return List.of(spellOrdinary(node));
  }

  @Override
  Value spellOrdinary(Expansion node) {
    return node.op(
            OpId.benday("ConvWeightGrad"),
            channelsFirst(node, 0),
            channelsFirst(node, 1),
            node.input(2))
        .with(node.attributes())
        .output();
  }
}
