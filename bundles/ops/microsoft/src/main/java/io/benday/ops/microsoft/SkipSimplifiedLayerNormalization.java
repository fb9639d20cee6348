package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** RMSNormalization of a sum. The inputs are x, skip, gamma, and optionally bias. */
@Component(service = OpDefinition.class)
public final class SkipSimplifiedLayerNormalization extends SkipNorm {
  public SkipSimplifiedLayerNormalization() {
    super("SkipSimplifiedLayerNormalization", /* bias= */ 3);
  }

  @Override
  List<Value> normalise(Precision precision, Value sum) {
    Expansion parts = precision.parts();
    Value inverse = Norms.inverseRms(parts, sum, Norms.BERT_EPSILON, -1);
    Value y = parts.mul(parts.mul(sum, inverse), precision.input(SCALE));
    return List.of(y, parts.zerosLike(inverse), inverse);
  }
}
