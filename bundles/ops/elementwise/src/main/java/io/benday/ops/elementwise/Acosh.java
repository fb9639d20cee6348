package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The inverse of the hyperbolic cosine. */
@Component(service = OpDefinition.class)
public final class Acosh extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Acosh").since(9);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return SpecialFunctions::acosh;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.div(dy, pass.apply("Sinh", pass.output(0)));
  }
}
