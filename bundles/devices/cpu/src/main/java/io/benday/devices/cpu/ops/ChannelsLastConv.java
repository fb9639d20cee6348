package io.benday.devices.cpu.ops;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** {@code activation(conv(x, w) + bias + residual)}. The weights keep ONNX's layout. */
@Component(service = OpDefinition.class)
public final class ChannelsLastConv extends ChannelsLastOp {
  public ChannelsLastConv() {
    super(CpuOps.CONV);
  }

  @Override
  Shape outputShape(Operands operands) {
    Shape w = operands.shape(1);
    return windowed(operands, w.slice(2, w.rank()).dims(), w.dim(0));
  }

  @Override
  Value spellOrdinary(Expansion node) {
    return node.op("Conv", channelsFirst(node, 0), node.input(1)).with(node.attributes()).output();
  }

  @Override
  public List<Value> decompose(Expansion node) {
    return List.of(CpuOps.spellEpilogue(node, super.decompose(node).getFirst()));
  }
}
