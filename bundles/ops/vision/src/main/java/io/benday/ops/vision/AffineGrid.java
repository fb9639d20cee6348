package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A grid for GridSample: the centre of each pixel, moved by each image's affine matrix. */
@Component(service = OpDefinition.class)
public final class AffineGrid implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("AffineGrid").since(20);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.floating(0).dataType(), () -> shape(operands)));
  }

  private static Shape shape(Operands operands) {
    long[] size = Checks.sizes(operands, 1, "size");
    int axes = size.length - 2;
    if (axes != 2 && axes != 3) {
      throw operands.invalid("size must have 4 or 5 values, but has " + size.length);
    }
    Checks.shape(operands, 0, "theta", size[0], axes, axes + 1);
    return Shape.of(size[0]).concat(Shape.of(size).slice(2, size.length)).concat(Shape.of(axes));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Shape grid = shape(parts);
    long[] spatial = grid.slice(1, grid.rank() - 1).dims();
    Value moved =
        parts.apply(
            "MatMul",
            parts.constant(centres(parts, spatial)),
            parts.transpose(parts.input(0), 0, 2, 1));
    return List.of(parts.reshape(moved, grid.dims()));
  }

  /** Returns a row (x, y, 1) or (x, y, z, 1) for each pixel. A lone pixel lies in the middle. */
  private static Tensor centres(Operands operands, long[] spatial) {
    boolean alignsCorners = operands.attributes().getFlag("align_corners", false);
    long pixels = Shape.of(spatial).size();
    Tensor centres = Tensor.zeros(TensorType.of(operands.dataType(0), pixels, spatial.length + 1));
    long next = 0;
    for (long pixel = 0; pixel < pixels; pixel++) {
      long rest = pixel;
      for (int axis = spatial.length - 1; axis >= 0; axis--) {
        long size = spatial[axis];
        double span = alignsCorners ? Math.max(1, size - 1) : size;
        centres.setDouble(next++, (2 * (rest % size) + 1 - size) / span);
        rest /= size;
      }
      centres.setDouble(next++, 1);
    }
    return centres;
  }
}
