package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** x where x > alpha, and 0 elsewhere. */
@Component(service = OpDefinition.class)
public final class ThresholdedRelu extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("ThresholdedRelu").since(10);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    double alpha = attributes.getFloat("alpha", 1);
    return x -> x > alpha ? x : 0;
  }

  /** The output tells where the input passed, unless alpha is negative. */
  @Override
  Value gradient(Backward pass, Value dy) {
    double alpha = pass.attributes().getFloat("alpha", 1);
    return Formulas.masked(
        pass, Formulas.isAbove(pass, alpha < 0 ? pass.input(0) : pass.output(0), alpha), dy);
  }
}
