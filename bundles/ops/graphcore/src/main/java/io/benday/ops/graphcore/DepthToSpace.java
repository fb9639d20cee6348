package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The standard DepthToSpace, for models whose opset lacks its {@code mode}. */
@Component(service = OpDefinition.class)
public final class DepthToSpace extends GraphcoreOp implements Decomposable {
  public DepthToSpace() {
    super("DepthToSpace");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> resultShape(operands)));
  }

  private static Shape resultShape(Operands operands) {
    Shape x = operands.shape(0);
    long block = operands.attributes().getInt("blocksize");
    if (x.rank() != 4 || block < 1 || x.dim(1) % block != 0 || x.dim(1) / block % block != 0) {
      throw operands.invalid("cannot spread shape %s into blocks of %d".formatted(x, block));
    }
    return Shape.of(
        x.dimOrUnknown(0), x.dim(1) / block / block, x.dim(2) * block, x.dim(3) * block);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.op("DepthToSpace", parts.input(0)).with(parts.attributes()).output());
  }
}
