package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The absolute value |x|. */
@Component(service = OpDefinition.class)
public final class Abs extends NumericUnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Abs").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return Math::abs;
  }

  @Override
  LongUnaryOperator integerFunction(DataType type) {
    return x -> type.isUnsigned() ? x : Math.abs(x);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.mul(dy, pass.apply("Sign", pass.input(0)));
  }
}
