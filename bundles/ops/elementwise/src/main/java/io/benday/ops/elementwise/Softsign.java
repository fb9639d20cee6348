package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The smooth sign x / (1 + |x|). */
@Component(service = OpDefinition.class)
public final class Softsign extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Softsign").since(1);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return x -> x / (1 + Math.abs(x));
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value root = Formulas.oneMinus(pass, pass.apply("Abs", pass.output(0)));
    return pass.mul(dy, pass.mul(root, root));
  }
}
