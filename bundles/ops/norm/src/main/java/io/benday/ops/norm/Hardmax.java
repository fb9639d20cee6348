package io.benday.ops.norm;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** 1 at the first greatest score of each lane, and 0 elsewhere. */
@Component(service = OpDefinition.class)
public final class Hardmax extends SoftmaxFamily {
  @Override
  public OpId id() {
    return OpId.onnx("Hardmax").since(1);
  }

  /** The greatest element is now 0, or NaN if it was infinite: neither is below 0. */
  @Override
  void normalize(double[] lane) {
    int first = IntStream.range(0, lane.length).filter(i -> !(lane[i] < 0)).findFirst().orElse(0);
    Arrays.setAll(lane, i -> i == first ? 1 : 0);
  }

  /** The result is flat wherever it has a slope at all. */
  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.zerosLike(pass.outputGradient(0)));
  }
}
