package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/** The sum along axes. */
@Component(service = OpDefinition.class)
public final class ReduceSum extends ExactReduction {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceSum").since(1);
  }

  @Override
  int axesInputSince() {
    return 13;
  }

  @Override
  double reduce(double[] group) {
    return Numbers.sum(group);
  }

  @Override
  long reduce(DataType type, long[] group) {
    return Numbers.sum(group);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.expandLike(dy, pass.input(0));
  }
}
