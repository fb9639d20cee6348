package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** x times x / 6 + 1 / 2, the latter clipped to [0, 1]. */
@Component(service = OpDefinition.class)
public final class HardSwish extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("HardSwish").since(14);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return x -> x * Math.clamp(x / 6 + 0.5, 0, 1);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    Value x = pass.input(0);
    Value curved = pass.mul(dy, Formulas.plus(pass, pass.scale(x, 1.0 / 3), 0.5));
    Value straight = Formulas.masked(pass, Formulas.isAbove(pass, x, 0), dy);
    return pass.apply("Where", Formulas.isBetween(pass, x, -3, 3), curved, straight);
  }
}
