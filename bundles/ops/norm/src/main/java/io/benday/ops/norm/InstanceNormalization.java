package io.benday.ops.norm;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Brings each channel of each image to zero mean and unit variance, then scales and shifts. */
@Component(service = OpDefinition.class)
public final class InstanceNormalization implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("InstanceNormalization").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    if (x.shape().isRanked() && x.shape().rank() < 3) {
      throw operands.invalid("shape " + x.shape() + " needs a spatial axis after the channel axis");
    }
    operands.typed(1, x.dataType());
    operands.typed(2, x.dataType());
    Channels.check(operands, 2, Shape.of(Channels.count(operands)));
    return List.of(x);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(Channels.scaleAndShift(parts, Channels.standardize(parts, parts.input(0))));
  }
}
