package io.benday.ops.norm;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Standardises over the {@code axes}, by default all but the channels of a batch of images. */
@Component(service = OpDefinition.class)
public final class MeanVarianceNormalization implements OpDefinition, Decomposable {
  /** ONNX adds this to the deviation, not to the variance. */
  private static final double EPSILON = 1e-9;

  @Override
  public OpId id() {
    return OpId.onnx("MeanVarianceNormalization").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value axes = parts.longs(parts.attributes().findInts("axes").orElse(new long[] {0, 2, 3}));
    Value x = Standardization.widen(parts, parts.input(0));
    Value centred = parts.sub(x, parts.apply("ReduceMean", x, axes));
    Value variance = parts.apply("ReduceMean", parts.mul(centred, centred), axes);
    Value deviation = parts.add(parts.apply("Sqrt", variance), parts.scalarLike(x, EPSILON));
    return List.of(
        Standardization.convert(parts, parts.div(centred, deviation), parts.dataType(0)));
  }
}
