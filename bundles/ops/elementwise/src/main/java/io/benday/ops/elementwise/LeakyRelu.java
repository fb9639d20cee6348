package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** x where x > 0, and alpha * x elsewhere. */
@Component(service = OpDefinition.class)
public final class LeakyRelu extends UnaryOp implements Modifier {
  private static final float ALPHA = 0.01f;

  @Override
  public OpId id() {
    return OpId.onnx("LeakyRelu").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    double alpha = attributes.getFloat("alpha", ALPHA);
    return x -> x < 0 ? alpha * x : x;
  }

  /** The output tells the input's sign, unless alpha is negative. */
  @Override
  Value gradient(Backward pass, Value dy) {
    double alpha = pass.attributes().getFloat("alpha", ALPHA);
    Value positive = Formulas.isAbove(pass, alpha < 0 ? pass.input(0) : pass.output(0), 0);
    return pass.apply("Where", positive, dy, pass.scale(dy, alpha));
  }
}
