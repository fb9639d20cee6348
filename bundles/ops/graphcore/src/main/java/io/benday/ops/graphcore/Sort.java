package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Sorts along an axis, always stably. The second output says where each element was. */
@Component(service = OpDefinition.class)
public final class Sort extends GraphcoreOp implements Decomposable {
  public Sort() {
    super("Sort");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.numeric(0);
    if (x.shape().isRanked()) {
      axis(operands);
    }
    return List.of(x, x.withDataType(DataType.INT32));
  }

  private static int axis(Operands operands) {
    return operands.shape(0).axis(operands.attributes().getInt("axis", -1));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    List<Value> sorted =
        parts
            .op("TopK", parts.input(0), parts.longs(parts.shape(0).dim(axis(parts))))
            .with("axis", axis(parts))
            .with("largest", parts.attributes().getFlag("descending", false))
            .outputs(2);
    return List.of(sorted.get(0), parts.cast(sorted.get(1), DataType.INT32));
  }
}
