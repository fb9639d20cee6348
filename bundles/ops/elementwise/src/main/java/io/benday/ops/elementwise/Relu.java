package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The rectifier, max(x, 0). */
@Component(service = OpDefinition.class)
public final class Relu extends NumericUnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Relu").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return x -> Math.max(x, 0);
  }

  @Override
  LongUnaryOperator integerFunction(DataType type) {
    return x -> Integers.max(type, x, 0);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return Formulas.masked(pass, Formulas.isAbove(pass, pass.output(0), 0), dy);
  }
}
