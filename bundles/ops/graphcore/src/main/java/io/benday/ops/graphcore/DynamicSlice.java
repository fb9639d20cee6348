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

/**
 * Reads a {@link MovingWindow}. An optional third input only gives the result its shape. The
 * gradient is right whether or not slices overlap, so {@code noOverlap} changes nothing.
 */
@Component(service = OpDefinition.class)
public final class DynamicSlice extends GraphcoreOp implements Decomposable {
  public DynamicSlice() {
    super("DynamicSlice");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> resultShape(operands)));
  }

  private static Shape resultShape(Operands operands) {
    if (!operands.has(MovingWindow.CONTENTS)) {
      return MovingWindow.shape(operands);
    }
    MovingWindow.checkContents(operands);
    return operands.shape(MovingWindow.CONTENTS);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.reshape(MovingWindow.of(parts).read(), resultShape(parts).dims()));
  }
}
