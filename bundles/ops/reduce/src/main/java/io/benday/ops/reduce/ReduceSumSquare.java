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

/** The sum of squares along axes. */
@Component(service = OpDefinition.class)
public final class ReduceSumSquare extends ExactReduction implements Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceSumSquare").since(1);
  }

  @Override
  double reduce(double[] group) {
    return Numbers.sum(group, x -> x * x);
  }

  @Override
  long reduce(DataType type, long[] group) {
    return Numbers.sum(group, x -> x * x);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.mul(pass.scale(dy, 2), pass.input(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return asSum(parts, parts.dataType(0), x -> parts.mul(x, x), sum -> sum);
  }
}
