package io.benday.ops.conv;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Where in MaxUnpool's output each element goes, from (indices, the output's shape) and MaxUnpool's
 * attributes.
 *
 * <p>MaxPool's indices count in its own input's shape, which is the output's. ONNX's test case
 * instead counts them in the least shape that the pool can have had. That reading is taken where
 * only it puts every index inside its own window.
 */
@Component(service = OpDefinition.class)
public final class UnpoolPositions implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("UnpoolPositions");

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.typed(1, DataType.INT64);
    return List.of(operands.typed(0, DataType.INT64));
  }

  @Override
  public void evaluate(Invocation call) {
    long[] indices = call.input(0).toLongArray();
    Unpooling unpooling = Unpooling.of(call.attributes(), call.shape(0));
    Shape output = Shape.of(call.input(1).toLongArray());
    Shape least = unpooling.leastInput();
    boolean countInLeast =
        !least.equals(output)
            && IntStream.range(0, least.rank())
                .allMatch(axis -> least.dim(axis) <= output.dim(axis))
            && !unpooling.canGive(indices, output)
            && unpooling.canGive(indices, least);
    long size = output.size();
    for (int i = 0; i < indices.length; i++) {
      if (indices[i] < 0 || indices[i] >= size) {
        throw new InvalidInputException(
            "index %d is out of range for an output of shape %s".formatted(indices[i], output));
      }
      call.output(0).setLong(i, countInLeast ? recounted(indices[i], least, output) : indices[i]);
    }
  }

  private static long recounted(long index, Shape from, Shape to) {
    long rest = index;
    long position = 0;
    long stride = 1;
    for (int axis = from.rank() - 1; axis >= 0; axis--) {
      position += rest % from.dim(axis) * stride;
      rest /= from.dim(axis);
      stride *= to.dim(axis);
    }
    return position;
  }
}
