package io.benday.ops.shape;

import io.benday.error.InvalidModelException;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/**
 * Gives the data a new shape. In the target, -1 stands for whatever is left, and 0 for the input's
 * dimension at that place unless {@code allowzero} is set.
 */
@Component(service = OpDefinition.class)
public final class Reshape extends Reshaping {
  @Override
  public OpId id() {
    return OpId.onnx("Reshape").since(5);
  }

  @Override
  Shape outputShape(Operands operands) {
    if (Arguments.isPending(operands, 1)) {
      return Shape.ofRank(Arguments.length(operands, 1));
    }
    Shape input = operands.shape(0);
    long[] target = Arguments.list(operands, 1);
    if (Arrays.stream(target).anyMatch(dim -> dim < -1)
        || Arrays.stream(target).filter(dim -> dim == -1).count() > 1) {
      throw operands.invalid(
          "the target shape "
              + Arrays.toString(target)
              + " may have one -1, and nothing else negative");
    }
    boolean zeroCopies = !operands.attributes().getFlag("allowzero", false);
    if (!input.isRanked()) {
      return Shape.of(
          Arrays.stream(target).map(dim -> dim == 0 && zeroCopies ? Shape.UNKNOWN : dim).toArray());
    }
    return resolve(input, target, zeroCopies);
  }

  /** A copied dimension is on both sides and cancels, so -1 is found even if that one is open. */
  private static Shape resolve(Shape input, long[] target, boolean zeroCopies) {
    long[] dims = target.clone();
    long[] inputFactors = input.dimsOrUnknown();
    long[] targetFactors = target.clone();
    int rest = -1;
    for (int axis = 0; axis < dims.length; axis++) {
      if (target[axis] == -1) {
        rest = axis;
        targetFactors[axis] = 1;
      } else if (target[axis] == 0 && zeroCopies) {
        if (axis >= input.rank()) {
          throw misfit(input, target);
        }
        dims[axis] = inputFactors[axis];
        inputFactors[axis] = 1;
        targetFactors[axis] = 1;
      }
    }
    long available = Dims.product(inputFactors);
    long taken = Dims.product(targetFactors);
    if (rest >= 0 && available != Shape.UNKNOWN) {
      if (taken == 0) {
        throw misfit(input, target);
      }
      dims[rest] = available / taken;
    }
    Shape result = Shape.of(dims);
    if (input.isStatic() && result.size() != input.size()) {
      throw misfit(input, target);
    }
    return result;
  }

  private static InvalidModelException misfit(Shape input, long[] target) {
    return new InvalidModelException("cannot reshape " + input + " to " + Arrays.toString(target));
  }
}
