package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The inverse of the hyperbolic sine. */
@Component(service = OpDefinition.class)
public final class Asinh extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Asinh").since(9);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return SpecialFunctions::asinh;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.div(dy, pass.apply("Cosh", pass.output(0)));
  }
}
