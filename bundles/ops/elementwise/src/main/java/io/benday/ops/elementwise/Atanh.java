package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The inverse of the hyperbolic tangent. */
@Component(service = OpDefinition.class)
public final class Atanh extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Atanh").since(9);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.div(dy, Formulas.oneMinusSquare(pass, pass.input(0)));
  }
}
