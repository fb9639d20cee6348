package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Elementwise;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoublePredicate;
import org.osgi.service.component.annotations.Component;

/** Whether the input does not hold. */
@Component(service = OpDefinition.class)
public final class Not extends UnaryPredicate implements Elementwise {
  @Override
  public OpId id() {
    return OpId.onnx("Not").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.typed(0, DataType.BOOL));
  }

  @Override
  DoublePredicate test(Attributes attributes) {
    return x -> x == 0;
  }
}
