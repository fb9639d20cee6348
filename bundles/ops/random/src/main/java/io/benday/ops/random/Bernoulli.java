package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;

/** 1 with the probability that the input gives for each element, and else 0. */
@Component(service = OpDefinition.class)
public final class Bernoulli extends RandomOp {
  @Override
  public OpId id() {
    return OpId.onnx("Bernoulli").since(15);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0).withDataType(resultType(operands)));
  }

  @Override
  public List<Value> draw(Expansion parts, Supplier<Value> key, boolean training) {
    Value chance = parts.cast(parts.input(0), DataType.FLOAT32);
    Value noise = uniform(parts, key.get(), parts.shapeOf(chance));
    return List.of(parts.cast(parts.apply("Less", noise, chance), resultType(parts)));
  }
}
