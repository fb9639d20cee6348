package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The smooth rectifier ln(1 + e^x). */
@Component(service = OpDefinition.class)
public final class Softplus extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Softplus").since(1);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return SpecialFunctions::softplus;
  }

  /** Reads the input, since 1 - e^-y cancels where y is small. */
  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.mul(dy, pass.apply("Sigmoid", pass.input(0)));
  }
}
