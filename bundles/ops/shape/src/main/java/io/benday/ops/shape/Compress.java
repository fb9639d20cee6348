package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Keeps the slices along {@code axis} at which a condition holds; or, with no axis, the elements of
 * the flattened input. Where the condition is too short, the rest are dropped.
 */
@Component(service = OpDefinition.class)
public final class Compress implements OpDefinition, Decomposable {
  private static final int CONDITION = 1;

  @Override
  public OpId id() {
    return OpId.onnx("Compress").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> outputShape(operands)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value kept = parts.reshape(parts.apply("NonZero", parts.input(CONDITION)), -1);
    Value data =
        parts.attributes().has("axis") ? parts.input(0) : parts.reshape(parts.input(0), -1);
    return List.of(parts.op("Gather", data, kept).with(parts.attributes()).output());
  }

  private static Shape outputShape(Operands operands) {
    Shape condition = operands.typed(CONDITION, DataType.BOOL).shape();
    if (condition.isRanked() && condition.rank() != 1) {
      throw operands.invalid("the condition must have rank 1, but has shape " + condition);
    }
    long count =
        operands
            .findKnown(CONDITION)
            .map(flags -> LongStream.range(0, flags.size()).filter(flags::getBoolean).count())
            .orElse(Shape.UNKNOWN);
    if (!operands.attributes().has("axis")) {
      return Shape.of(count);
    }
    return operands.shape(0).withDim(Arguments.axis(operands, operands.shape(0)), count);
  }
}
