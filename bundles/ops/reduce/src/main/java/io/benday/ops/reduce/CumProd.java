package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Running products along an axis. */
@Component(service = OpDefinition.class)
public final class CumProd extends Accumulation {
  @Override
  public OpId id() {
    return OpId.onnx("CumProd").since(26);
  }

  @Override
  int neutral() {
    return 1;
  }

  @Override
  double combine(double total, double x) {
    return total * x;
  }

  @Override
  long combineIntegers(long total, long x) {
    return total * x;
  }

  /**
   * A factor's slope in a product is the product of the others. A zero cannot be divided out, so
   * its slope comes from the products in which it is the only zero, with a 1 in its place.
   */
  @Override
  public void differentiate(Backward pass) {
    Value x = pass.input(0);
    Value dy = pass.outputGradient(0);
    Value zero = pass.scalarLike(x, 0);
    Value isZero = pass.apply("Equal", x, zero);
    Value zeros = pass.apply("CastLike", isZero, x);
    Value nonZero = pass.add(x, zeros);
    Value zeroCounts = pass.op("CumSum", zeros, pass.input(1)).with(pass.attributes()).output();
    Value products = pass.op(id(), nonZero, pass.input(1)).with(pass.attributes()).output();
    Value hasOneZero = pass.apply("Equal", zeroCounts, pass.scalarLike(x, 1));
    Value atZeros =
        sumOverTotals(pass, pass.apply("Where", hasOneZero, pass.mul(dy, products), zero));
    Value elsewhere = pass.div(sumOverTotals(pass, pass.mul(dy, pass.output(0))), nonZero);
    pass.contribute(0, pass.apply("Where", isZero, atZeros, elsewhere));
  }
}
