package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** -1, 0 or 1, as x is below, at or above zero. */
@Component(service = OpDefinition.class)
public final class Sign extends NumericUnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Sign").since(9);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return Math::signum;
  }

  @Override
  LongUnaryOperator integerFunction(DataType type) {
    return x -> Integer.signum(Integers.compare(type, x, 0));
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.zerosLike(dy);
  }
}
