package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** 0 where |x| is at most {@code lambd}, and elsewhere x moved towards 0 by {@code bias}. */
@Component(service = OpDefinition.class)
public final class Shrink extends UnaryOp implements Modifier {
  private static final float THRESHOLD = 0.5f;

  @Override
  public OpId id() {
    return OpId.onnx("Shrink").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.numeric(0));
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    double threshold = attributes.getFloat("lambd", THRESHOLD);
    double bias = attributes.getFloat("bias", 0);
    return x -> x < -threshold ? x + bias : x > threshold ? x - bias : 0;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    double threshold = pass.attributes().getFloat("lambd", THRESHOLD);
    Value size = pass.apply("Abs", pass.input(0));
    return Formulas.masked(pass, Formulas.isAbove(pass, size, threshold), dy);
  }
}
