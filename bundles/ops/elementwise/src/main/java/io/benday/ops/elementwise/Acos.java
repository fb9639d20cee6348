package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The inverse of the cosine. */
@Component(service = OpDefinition.class)
public final class Acos extends UnaryOp {
  @Override
  public OpId id() {
    return OpId.onnx("Acos").since(7);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return StrictMath::acos;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.div(
        pass.apply("Neg", dy), pass.apply("Sqrt", Formulas.oneMinusSquare(pass, pass.input(0))));
  }
}
