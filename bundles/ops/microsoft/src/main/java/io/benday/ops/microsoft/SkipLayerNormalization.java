package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** LayerNormalization of a sum. The inputs are x, skip, gamma, and optionally beta and bias. */
@Component(service = OpDefinition.class)
public final class SkipLayerNormalization extends SkipNorm {
  private static final int SHIFT = 3;

  public SkipLayerNormalization() {
    super("SkipLayerNormalization", /* bias= */ 4);
  }

  /** The statistics are worked out apart, so that they are pruned where nothing reads them. */
  @Override
  List<Value> normalise(Precision precision, Value sum) {
    Expansion parts = precision.parts();
    Value mean = parts.apply("ReduceMean", sum, parts.longs(-1));
    return List.of(
        Norms.layerNorm(precision, sum, SCALE, SHIFT),
        mean,
        Norms.inverseRms(parts, parts.sub(sum, mean), Norms.BERT_EPSILON, -1));
  }
}
