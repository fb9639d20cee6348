package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** The logarithm of the sum along axes. */
@Component(service = OpDefinition.class)
public final class ReduceLogSum extends Reduction {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceLogSum").since(1);
  }

  @Override
  double reduce(double[] group) {
    return StrictMath.log(Numbers.sum(group));
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.expandLike(pass.div(dy, pass.apply("Exp", result(pass))), pass.input(0));
  }
}
