package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import java.util.function.DoublePredicate;
import org.osgi.service.component.annotations.Component;

/** Whether x is NaN. */
@Component(service = OpDefinition.class)
public final class IsNaN extends UnaryPredicate {
  @Override
  public OpId id() {
    return OpId.onnx("IsNaN").since(9);
  }

  @Override
  DoublePredicate test(Attributes attributes) {
    return Double::isNaN;
  }
}
