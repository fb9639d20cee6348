package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The square root. */
@Component(service = OpDefinition.class)
public final class Sqrt extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Sqrt").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return Math::sqrt;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.div(dy, pass.scale(pass.output(0), 2));
  }
}
