package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Repeats the whole input along each axis, as often as the second input says. */
@Component(service = OpDefinition.class)
public final class Tile extends Rearrangement {
  @Override
  public OpId id() {
    return OpId.onnx("Tile").since(6);
  }

  @Override
  Shape outputShape(Operands operands) {
    Shape input = operands.shape(0);
    if (!operands.shape(1).isStatic()) {
      return Shape.ofRank(input.rank());
    }
    Shape repeats = Arguments.shape(operands, 1);
    long[] dims = Dims.orRank(input, repeats.rank()).dimsOrUnknown();
    if (dims.length != repeats.rank()) {
      throw operands.invalid("repeats " + repeats + " do not fit shape " + input);
    }
    Arrays.setAll(dims, axis -> Dims.product(dims[axis], repeats.dimOrUnknown(axis)));
    return Shape.of(dims);
  }

  /** Reads the input with an axis of stride 0 in front of each of its own. */
  @Override
  public void evaluate(Invocation call) {
    Shape input = call.shape(0);
    long[] dims = new long[2 * input.rank()];
    long[] strides = new long[dims.length];
    for (int axis = 0; axis < input.rank(); axis++) {
      dims[2 * axis] = call.input(1).getLong(axis);
      dims[2 * axis + 1] = input.dim(axis);
      strides[2 * axis + 1] = input.size(axis + 1, input.rank());
    }
    ElementMap.of(Shape.of(dims), 0, strides).gather(call.input(0), call.output(0));
  }
}
