package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The natural logarithm. */
@Component(service = OpDefinition.class)
public final class Log extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Log").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return StrictMath::log;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.div(dy, pass.input(0));
  }
}
