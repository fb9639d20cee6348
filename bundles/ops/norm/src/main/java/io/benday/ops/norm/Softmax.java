package io.benday.ops.norm;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Turns scores into probabilities, y = e^x / sum(e^x). */
@Component(service = OpDefinition.class)
public final class Softmax extends SoftmaxFamily implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Softmax").since(1);
  }

  @Override
  void normalize(double[] lane) {
    Arrays.setAll(lane, i -> StrictMath.exp(lane[i]));
    double sum = Arrays.stream(lane).sum();
    Arrays.setAll(lane, i -> lane[i] / sum);
  }

  @Override
  public void differentiate(Backward pass) {
    Value y = pass.output(0);
    Value dy = pass.outputGradient(0);
    pass.contribute(0, pass.mul(y, pass.sub(dy, lanes(pass).sum(pass, pass.mul(dy, y)))));
  }
}
