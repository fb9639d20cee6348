package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Running sums along an axis. */
@Component(service = OpDefinition.class)
public final class CumSum extends Accumulation {
  @Override
  public OpId id() {
    return OpId.onnx("CumSum").since(11);
  }

  @Override
  int neutral() {
    return 0;
  }

  @Override
  double combine(double total, double x) {
    return total + x;
  }

  @Override
  long combineIntegers(long total, long x) {
    return total + x;
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, sumOverTotals(pass, pass.outputGradient(0)));
  }
}
