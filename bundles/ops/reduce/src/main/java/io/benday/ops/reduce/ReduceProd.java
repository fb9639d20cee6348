package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import org.osgi.service.component.annotations.Component;

/** The product along axes. */
@Component(service = OpDefinition.class)
public final class ReduceProd extends ExactReduction {
  @Override
  public OpId id() {
    return OpId.onnx("ReduceProd").since(1);
  }

  @Override
  double reduce(double[] group) {
    double product = 1;
    for (double x : group) {
      product *= x;
    }
    return product;
  }

  @Override
  long reduce(DataType type, long[] group) {
    long product = 1;
    for (long x : group) {
      product *= x;
    }
    return product;
  }

  /**
   * A factor's slope is the product of the others. Zeros are counted, as they cannot be divided
   * out.
   */
  @Override
  Value gradient(Backward pass, Value dy) {
    Value x = pass.input(0);
    Value zero = pass.scalarLike(x, 0);
    Value isZero = pass.apply("CastLike", pass.apply("Equal", x, zero), x);
    Value nonZero = pass.add(x, isZero);
    Value others = pass.div(reduceAlike(pass, "ReduceProd", nonZero), nonZero);
    Value noOtherIsZero = pass.apply("Equal", reduceAlike(pass, "ReduceSum", isZero), isZero);
    return pass.apply("Where", noOtherIsZero, pass.mul(dy, others), zero);
  }
}
