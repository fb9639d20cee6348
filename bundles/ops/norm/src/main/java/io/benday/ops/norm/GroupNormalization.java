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

/**
 * Brings each group of channels of each image to zero mean and unit variance, then scales and
 * shifts: each channel since opset 21, and each group before.
 */
@Component(service = OpDefinition.class)
public final class GroupNormalization implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("GroupNormalization").since(18);
  }

  private static boolean scalesGroups(Operands operands) {
    return operands.opset() < 21;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    long channels = Channels.count(operands);
    long groups = operands.attributes().getInt("num_groups");
    if (groups < 1 || (channels != Shape.UNKNOWN && channels % groups != 0)) {
      throw operands.invalid(
          "num_groups=%d does not divide the channels of shape %s".formatted(groups, x.shape()));
    }
    operands.typed(1, x.dataType());
    operands.typed(2, x.dataType());
    Channels.check(operands, 2, Shape.of(scalesGroups(operands) ? groups : channels));
    return List.of(x);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value x = parts.input(0);
    long groups = parts.attributes().getInt("num_groups");
    // To Reshape, 0 keeps the batch axis and -1 takes what is left.
    Value grouped =
        x.type().isStatic()
            ? parts.reshape(
                x, x.shape().dim(0), groups, x.shape().size(1, x.shape().rank()) / groups)
            : parts.apply("Reshape", x, parts.longs(0, groups, -1));
    Value normalized = Channels.standardize(parts, grouped);
    return List.of(
        scalesGroups(parts)
            ? parts.reshapeLike(Channels.scaleAndShift(parts, normalized), x)
            : Channels.scaleAndShift(parts, parts.reshapeLike(normalized, x)));
  }
}
