package io.benday.ops.reduce;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * {@code SumToShape(x, shape)}: undoes broadcasting, by summing x over the axes along which a
 * tensor of that shape would be repeated. Gradients use it where shapes are known only as they run.
 */
@Component(service = OpDefinition.class)
public final class SumToShape implements OpDefinition, PlainKernel, Foldable, Differentiable {
  @Override
  public OpId id() {
    return OpId.benday("SumToShape");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.numeric(0).dataType(), () -> target(operands)));
  }

  @Override
  public void evaluate(Invocation call) {
    Groups groups = new Groups(call.input(0), summed(call));
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      if (y.dataType().isFloating()) {
        y.setDouble(i, Numbers.sum(groups.nextFloats()));
      } else {
        y.setLong(i, Numbers.sum(groups.nextIntegers()));
      }
    }
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    Shape target = target(expansion);
    boolean[] summed = summed(expansion);
    long[] axes = LongStream.range(0, summed.length).filter(axis -> summed[(int) axis]).toArray();
    Value sum = expansion.reduceSum(expansion.input(0), summed.length == target.rank(), axes);
    return List.of(sum.shape().equals(target) ? sum : expansion.reshape(sum, target.dims()));
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.expandLike(pass.outputGradient(0), pass.input(0)));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }

  private static Shape target(Operands operands) {
    int rank = Math.toIntExact(operands.integer(1).shape().size());
    if (operands.findKnown(1).isEmpty() && rank > 0) {
      return Shape.ofRank(rank);
    }
    long[] dims = rank == 0 ? new long[0] : operands.known(1).toLongArray();
    Shape input = operands.shape(0);
    if (Arrays.stream(dims).anyMatch(dim -> dim < 0)
        || !input.broadcast(Shape.of(dims)).isCompatibleWith(input)) {
      throw operands.invalid("shape " + Arrays.toString(dims) + " does not broadcast to " + input);
    }
    return Shape.of(dims);
  }

  private static boolean[] summed(Operands operands) {
    Shape input = operands.shape(0);
    long[] target = target(operands).dims();
    int added = input.rank() - target.length;
    boolean[] summed = new boolean[input.rank()];
    for (int axis = 0; axis < summed.length; axis++) {
      summed[axis] = input.dimOrUnknown(axis) != 1 && (axis < added || target[axis - added] == 1);
    }
    return summed;
  }
}
