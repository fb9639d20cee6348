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

/** The sum of absolute values along axes. */
@Component(service = OpDefinition.class)
public final class ReduceL1 extends ExactReduction implements Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceL1").since(1);
  }

  @Override
  double reduce(double[] group) {
    return Numbers.sum(group, Math::abs);
  }

  @Override
  long reduce(DataType type, long[] group) {
    return type.isUnsigned() ? Numbers.sum(group) : Numbers.sum(group, Math::abs);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.mul(dy, pass.apply("Sign", pass.input(0)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return asSum(parts, parts.dataType(0), x -> parts.apply("Abs", x), sum -> sum);
  }
}
