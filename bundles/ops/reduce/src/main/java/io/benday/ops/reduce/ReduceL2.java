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

/** The Euclidean length along axes. */
@Component(service = OpDefinition.class)
public final class ReduceL2 extends Reduction implements Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceL2").since(1);
  }

  @Override
  double reduce(double[] group) {
    return Math.sqrt(Numbers.sum(group, x -> x * x));
  }

  /** The slope is x / y, and is taken to be 0 where the length is 0. */
  @Override
  Value gradient(Backward pass, Value dy) {
    Value y = result(pass);
    Value zero = pass.scalarLike(y, 0);
    return pass.mul(
        pass.apply("Where", pass.apply("Equal", y, zero), zero, pass.div(dy, y)), pass.input(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return asSum(parts, DataType.FLOAT64, x -> parts.mul(x, x), sum -> parts.apply("Sqrt", sum));
  }
}
