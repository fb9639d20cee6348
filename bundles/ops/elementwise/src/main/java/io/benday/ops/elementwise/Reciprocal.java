package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The reciprocal 1 / x. */
@Component(service = OpDefinition.class)
public final class Reciprocal extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Reciprocal").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return x -> 1 / x;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value y = pass.output(0);
    return pass.apply("Neg", pass.mul(dy, pass.mul(y, y)));
  }
}
