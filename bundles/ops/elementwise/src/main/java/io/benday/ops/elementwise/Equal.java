package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import org.osgi.service.component.annotations.Component;

/** Whether a = b. Unlike the other comparisons, it takes booleans and strings too. */
@Component(service = OpDefinition.class)
public final class Equal extends Comparison {
  @Override
  public OpId id() {
    return OpId.onnx("Equal").since(1);
  }

  @Override
  boolean holds(int order) {
    return order == 0;
  }

  @Override
  DataType resultType(Operands operands) {
    operands.typed(1, operands.dataType(0));
    return DataType.BOOL;
  }

  @Override
  ElementKernel kernel(Operands operands, Tensor a, Tensor b, Tensor y) {
    if (a.dataType() != DataType.STRING) {
      return super.kernel(operands, a, b, y);
    }
    return (i, left, right) -> y.setBoolean(i, a.getString(left).equals(b.getString(right)));
  }
}
