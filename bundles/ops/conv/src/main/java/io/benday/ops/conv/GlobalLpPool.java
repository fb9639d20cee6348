package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** The p-norm of each channel. */
@Component(service = OpDefinition.class)
public final class GlobalLpPool extends PowerPool {
  @Override
  public OpId id() {
    return OpId.onnx("GlobalLpPool").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pooling.globalOutput(operands.floating(0)));
  }

  @Override
  Value sum(Expansion parts, Value powers) {
    long[] axes = LongStream.range(Images.FIRST_SPATIAL_AXIS, parts.shape(0).rank()).toArray();
    return parts.reduceSum(powers, /* keepDims= */ true, axes);
  }
}
