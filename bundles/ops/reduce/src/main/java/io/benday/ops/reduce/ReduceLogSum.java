package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The logarithm of the sum along axes. */
@Component(service = OpDefinition.class)
public final class ReduceLogSum extends Reduction implements Decomposable {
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

  @Override
  public List<Value> decompose(Expansion parts) {
    return asSum(parts, DataType.FLOAT64, x -> x, sum -> parts.apply("Log", sum));
  }
}
