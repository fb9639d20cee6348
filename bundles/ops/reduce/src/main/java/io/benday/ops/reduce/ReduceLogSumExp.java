package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** The logarithm of the sum of exponentials along axes. */
@Component(service = OpDefinition.class)
public final class ReduceLogSumExp extends Reduction {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceLogSumExp").since(1);
  }

  /** Takes the greatest element out first, so that no exponential overflows. */
  @Override
  double reduce(double[] group) {
    double max = Arrays.stream(group).max().orElse(Double.NEGATIVE_INFINITY);
    return Double.isFinite(max)
        ? max + StrictMath.log(Numbers.sum(group, x -> StrictMath.exp(x - max)))
        : max;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.mul(dy, pass.apply("Exp", pass.sub(pass.input(0), result(pass))));
  }
}
