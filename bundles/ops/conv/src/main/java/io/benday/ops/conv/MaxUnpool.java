package io.benday.ops.conv;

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
import org.osgi.service.component.annotations.Component;

/** Puts elements back at the flat indices that MaxPool gave, among zeros. */
@Component(service = OpDefinition.class)
public final class MaxUnpool implements OpDefinition, Decomposable {
  private static final int INDICES = 1;
  private static final int OUTPUT_SHAPE = 2;

  @Override
  public OpId id() {
    return OpId.onnx("MaxUnpool").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    Shape indices = operands.typed(INDICES, DataType.INT64).shape();
    if (!indices.isCompatibleWith(x.shape())) {
      throw operands.invalid("the indices must have shape " + x.shape() + ", but have " + indices);
    }
    if (!operands.has(OUTPUT_SHAPE)) {
      return List.of(TensorType.inferring(x.dataType(), () -> leastShape(operands)));
    }
    Shape stated = Images.shapeGivenBy(operands, OUTPUT_SHAPE, x.shape());
    if (stated.isRanked() && x.shape().isRanked() && stated.rank() != x.shape().rank()) {
      throw operands.invalid(
          "output_shape %s must have the rank of the input, %s".formatted(stated, x.shape()));
    }
    return List.of(x.withShape(stated));
  }

  private static Shape leastShape(Operands operands) {
    return Unpooling.of(operands.attributes(), operands.shape(0)).leastInput();
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value x = parts.input(0);
    Value shape =
        parts.has(OUTPUT_SHAPE) ? parts.input(OUTPUT_SHAPE) : parts.longs(leastShape(parts).dims());
    Value positions =
        parts.op(UnpoolPositions.ID, parts.input(INDICES), shape).with(parts.attributes()).output();
    Value zeros = parts.apply("Expand", parts.scalarLike(x, 0), shape);
    Value flat =
        parts.apply(
            "ScatterElements",
            parts.reshape(zeros, -1),
            parts.reshape(positions, -1),
            parts.reshape(x, -1));
    return List.of(parts.reshapeLike(flat, zeros));
  }
}
