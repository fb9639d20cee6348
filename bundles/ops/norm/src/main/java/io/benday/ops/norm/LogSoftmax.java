package io.benday.ops.norm;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Turns scores into log-probabilities, y = x - log(sum(e^x)). */
@Component(service = OpDefinition.class)
public final class LogSoftmax extends SoftmaxFamily implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("LogSoftmax").since(1);
  }

  @Override
  void normalize(double[] lane) {
    double logSum = StrictMath.log(Arrays.stream(lane).map(StrictMath::exp).sum());
    Arrays.setAll(lane, i -> lane[i] - logSum);
  }

  @Override
  public void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    Value probabilities = pass.apply("Exp", pass.output(0));
    pass.contribute(0, pass.sub(dy, pass.mul(probabilities, lanes(pass).sum(pass, dy))));
  }
}
