package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import java.util.function.DoublePredicate;
import org.osgi.service.component.annotations.Component;

/** Whether x is an infinity of a sign that the attributes ask for. */
@Component(service = OpDefinition.class)
public final class IsInf extends UnaryPredicate {
  @Override
  public OpId id() {
    return OpId.onnx("IsInf").since(10);
  }

  @Override
  DoublePredicate test(Attributes attributes) {
    boolean negative = attributes.getFlag("detect_negative", true);
    boolean positive = attributes.getFlag("detect_positive", true);
    return x -> Double.isInfinite(x) && (x < 0 ? negative : positive);
  }
}
