package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import org.osgi.service.component.annotations.Component;

/** Inserts axes of size 1, at places that are counted in the output. */
@Component(service = OpDefinition.class)
public final class Unsqueeze extends Reshaping {
  @Override
  public OpId id() {
    return OpId.onnx("Unsqueeze").since(1);
  }

  @Override
  Shape outputShape(Operands operands) {
    Shape input = operands.shape(0);
    if (Arguments.isPending(operands, 1)) {
      return Shape.ofRank(input.rank() + Arguments.length(operands, 1));
    }
    long[] axes =
        Arguments.findList(operands, "axes", 1, 13)
            .orElseThrow(() -> operands.invalid("the axes to insert are missing"));
    long[] dims = new long[input.rank() + axes.length];
    for (int axis : Arguments.axes(axes, dims.length)) {
      dims[axis] = 1;
    }
    int next = 0;
    for (int axis = 0; axis < dims.length; axis++) {
      if (dims[axis] == 0) {
        dims[axis] = input.dimOrUnknown(next++);
      }
    }
    return Shape.of(dims);
  }
}
