package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Removes the named axes, which have size 1; or all axes of size 1, if none is named. */
@Component(service = OpDefinition.class)
public final class Squeeze extends Reshaping {
  @Override
  public OpId id() {
    return OpId.onnx("Squeeze").since(1);
  }

  @Override
  Shape outputShape(Operands operands) {
    Shape input = operands.shape(0);
    if (Arguments.isPending(operands, 1) && Arguments.length(operands, 1) > 0) {
      int count = Arguments.length(operands, 1);
      if (count > input.rank()) {
        throw operands.invalid("cannot remove " + count + " axes from shape " + input);
      }
      return Shape.ofRank(input.rank() - count);
    }
    long[] axes = Arguments.findList(operands, "axes", 1, 13).orElse(new long[0]);
    if (axes.length == 0) {
      return Shape.of(Arrays.stream(input.dims()).filter(dim -> dim != 1).toArray());
    }
    boolean[] removed = new boolean[input.rank()];
    for (int axis : Arguments.axes(axes, input.rank())) {
      if (!Shape.mayEqual(input.dimOrUnknown(axis), 1)) {
        throw operands.invalid("axis " + axis + " of shape " + input + " does not have size 1");
      }
      removed[axis] = true;
    }
    return Shape.of(
        IntStream.range(0, input.rank())
            .filter(axis -> !removed[axis])
            .mapToLong(input::dimOrUnknown)
            .toArray());
  }
}
