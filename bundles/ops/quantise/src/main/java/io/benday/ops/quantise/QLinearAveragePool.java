package io.benday.ops.quantise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Window;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** AveragePool on quantised images. */
@Component(service = OpDefinition.class)
public final class QLinearAveragePool extends QuantisedUnaryOp {
  @Override
  public OpId id() {
    return microsoft("QLinearAveragePool");
  }

  @Override
  Shape shape(Operands operands) {
    Shape x = Images.input(operands);
    Attributes attributes = operands.attributes();
    Window window = Window.of(attributes, Images.spatial(x), attributes.getInts("kernel_shape"));
    return Images.output(operands, x.dimOrUnknown(1), window);
  }

  @Override
  Value apply(Expansion node, Value real) {
    Attributes attributes = node.attributes().without("channels_last");
    return Steps.channelsFirst(
        node, real, images -> node.op("AveragePool", images).with(attributes).output());
  }
}
