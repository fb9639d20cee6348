package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The least whole number that is not below x. */
@Component(service = OpDefinition.class)
public final class Ceil extends UnaryOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Ceil").since(6);
  }

  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return Math::ceil;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.zerosLike(dy);
  }
}
