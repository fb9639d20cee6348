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

/** The negation -x. */
@Component(service = OpDefinition.class)
public final class Neg extends NumericUnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Neg").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return x -> -x;
  }

  @Override
  LongUnaryOperator integerFunction(DataType type) {
    return x -> -x;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.apply("Neg", dy);
  }
}
