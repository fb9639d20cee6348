package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/** The mean along axes. That of integers truncates towards zero; that of nothing is NaN, or 0. */
@Component(service = OpDefinition.class)
public final class ReduceMean extends ExactReduction {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceMean").since(1);
  }

  @Override
  double reduce(double[] group) {
    return Numbers.sum(group) / group.length;
  }

  @Override
  long reduce(DataType type, long[] group) {
    long count = Math.max(group.length, 1);
    return type.isUnsigned()
        ? Long.divideUnsigned(Numbers.sum(group), count)
        : Numbers.sum(group) / count;
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.expandLike(pass.mul(dy, weight(pass, dy)), pass.input(0));
  }

  /** Returns one over the size of a group. */
  private static Value weight(Backward pass, Value dy) {
    Value x = pass.input(0);
    Value y = pass.output(0);
    if (x.type().isStatic() && y.type().isStatic()) {
      return pass.scalarLike(dy, (double) y.shape().size() / Math.max(x.shape().size(), 1));
    }
    Value ratio =
        pass.div(
            pass.cast(pass.apply("Size", y), DataType.FLOAT64),
            pass.cast(pass.apply("Size", x), DataType.FLOAT64));
    return pass.apply("CastLike", ratio, dy);
  }
}
