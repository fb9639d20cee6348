package io.benday.ops.graphcore;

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
 * ONNX's GroupNormalization with a scale and a bias for each channel, and two more outputs: the
 * mean and the inverse deviation of each group, both of shape [batch * groups].
 */
@Component(service = OpDefinition.class)
public final class GroupNormalization extends GraphcoreOp implements Decomposable {
  public GroupNormalization() {
    super("GroupNormalization");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    Shape shape = x.shape().isRanked() ? x.shape() : Shape.ofRank(2);
    long groups = operands.attributes().getInt("num_groups");
    if (shape.rank() < 2
        || groups < 1
        || (shape.dimOrUnknown(1) != Shape.UNKNOWN && shape.dim(1) % groups != 0)) {
      throw operands.invalid(
          "num_groups=%d does not divide the channels of shape %s".formatted(groups, x.shape()));
    }
    for (int input = 1; input <= 2; input++) {
      Shape parameter = operands.typed(input, x.dataType()).shape();
      if (!parameter.isCompatibleWith(shape.slice(1, 2))) {
        throw operands.invalid(
            "input %d needs one element for each channel of shape %s, but has shape %s"
                .formatted(input, x.shape(), parameter));
      }
    }
    long batch = shape.dimOrUnknown(0);
    TensorType statistics = x.withShape(Shape.of(batch == Shape.UNKNOWN ? batch : batch * groups));
    return List.of(x, statistics, statistics);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value x = parts.input(0);
    long groups = parts.attributes().getInt("num_groups");
    float epsilon = parts.attributes().getFloat("epsilon", 1e-5f);
    Value y =
        parts
            .op("GroupNormalization", x, parts.input(1), parts.input(2))
            .with("num_groups", groups)
            .with("epsilon", epsilon)
            .output();
    // The statistics are worked out apart from y, so that they are pruned where nothing reads them.
    Value grouped = parts.apply("Reshape", x, parts.longs(0, groups, -1));
    Value mean = parts.apply("ReduceMean", grouped, parts.longs(2));
    Value centred = parts.sub(grouped, mean);
    Value variance = parts.apply("ReduceMean", parts.mul(centred, centred), parts.longs(2));
    Value deviation = parts.apply("Sqrt", parts.add(variance, parts.scalarLike(x, epsilon)));
    return List.of(
        y, parts.reshape(mean, -1), parts.reshape(parts.apply("Reciprocal", deviation), -1));
  }
}
