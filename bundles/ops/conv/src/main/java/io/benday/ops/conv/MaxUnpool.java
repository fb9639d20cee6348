package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Puts elements back at the flat indices that MaxPool gave, among zeros. The indices count in the
 * least shape that MaxPool can have had; an {@code output_shape} beyond that adds zeros at the
 * ends.
 */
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
    return List.of(
        operands.has(OUTPUT_SHAPE)
            ? x.withShape(Images.shapeGivenBy(operands, OUTPUT_SHAPE, x.shape()))
            : TensorType.inferring(x.dataType(), () -> unpooled(operands)));
  }

  private static Shape unpooled(Operands operands) {
    long[] spatial = Images.spatial(operands.shape(0));
    Window window =
        Window.of(
            operands.attributes(),
            Shape.ofRank(spatial.length).dimsOrUnknown(),
            operands.attributes().getInts("kernel_shape"));
    long[] dims = operands.shape(0).dimsOrUnknown();
    for (int axis = 0; axis < spatial.length; axis++) {
      if (spatial[axis] != Shape.UNKNOWN) {
        long padded = (spatial[axis] - 1) * window.stride(axis) + window.kernel(axis);
        dims[Images.FIRST_SPATIAL_AXIS + axis] =
            padded - window.padBefore(axis) - window.padAfter(axis);
      }
    }
    return Shape.of(dims);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Shape shape = unpooled(parts);
    Value x = parts.input(0);
    Value zeros = parts.apply("Expand", parts.scalarLike(x, 0), parts.longs(shape.size()));
    Value flat =
        parts.apply(
            "ScatterElements",
            zeros,
            parts.reshape(parts.input(INDICES), -1),
            parts.reshape(x, -1));
    Value y = parts.reshape(flat, shape.dims());
    if (!parts.has(OUTPUT_SHAPE)) {
      return List.of(y);
    }
    Value extra = parts.sub(parts.input(OUTPUT_SHAPE), parts.longs(shape.dims()));
    Value pads =
        parts.op("Concat", parts.longs(new long[shape.rank()]), extra).with("axis", 0).output();
    return List.of(parts.apply("Pad", y, pads));
  }
}
