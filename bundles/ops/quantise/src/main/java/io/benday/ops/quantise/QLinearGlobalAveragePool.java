package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** GlobalAveragePool on quantised images. */
@Component(service = OpDefinition.class)
public final class QLinearGlobalAveragePool extends QuantisedUnaryOp {
  @Override
  public OpId id() {
    return microsoft("QLinearGlobalAveragePool");
  }

  @Override
  Shape shape(Operands operands) {
    Shape x = Images.input(operands);
    long[] ones = new long[x.rank() - 2];
    Arrays.fill(ones, 1);
    return Images.output(operands, x.dimOrUnknown(1), ones);
  }

  @Override
  Value apply(Expansion node, Value real) {
    return Steps.channelsFirst(node, real, images -> node.apply("GlobalAveragePool", images));
  }
}
