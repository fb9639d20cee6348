package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Turns each index into a line of {@code depth} elements along a new axis: the second of two values
 * at the index, and the first elsewhere. An index out of range marks nothing.
 */
@Component(service = OpDefinition.class)
public final class OneHot implements OpDefinition, PlainKernel, Differentiable {
  private static final int DEPTH = 1;
  private static final int VALUES = 2;

  @Override
  public OpId id() {
    return OpId.onnx("OneHot").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType values = operands.tensor(VALUES);
    if (!values.shape().isCompatibleWith(Shape.of(2))) {
      throw operands.invalid("the values must be [off, on], but have shape " + values.shape());
    }
    return List.of(TensorType.inferring(values.dataType(), () -> outputShape(operands)));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor indices = call.input(0);
    Tensor values = call.input(VALUES);
    Tensor y = call.output(0);
    int axis = axis(call);
    long depth = y.shape().dim(axis);
    long inner = y.shape().size(axis + 1, y.shape().rank());
    long lowest = call.opset() < 11 || indices.dataType().isUnsigned() ? 0 : -depth;
    ElementMap.broadcast(Shape.SCALAR, y.shape()).gather(values, y);
    for (long i = 0; i < indices.size(); i++) {
      long index = indices.getLong(i);
      if (index >= lowest && index < depth) {
        y.copyFrom(
            (i / inner * depth + Math.floorMod(index, depth)) * inner + i % inner, values, 1, 1);
      }
    }
  }

  /** The output gathers from the two values, by the indices that values of 0 and 1 would give. */
  @Override
  public void differentiate(Backward pass) {
    Value picks =
        pass.op(pass.node().op(), pass.input(0), pass.input(DEPTH), pass.longs(0, 1))
            .with(pass.attributes())
            .output();
    pass.contribute(
        VALUES, pass.op(GatherGrad.ID, pass.outputGradient(0), picks, pass.longs(2)).output());
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == VALUES;
  }

  private static Shape outputShape(Operands operands) {
    Shape indices = operands.numeric(0).shape();
    operands.numeric(DEPTH);
    Arguments.requireScalar(operands, DEPTH, "the depth");
    Optional<Long> depth = operands.findKnown(DEPTH).map(known -> known.getLong(0));
    if (depth.isPresent() && depth.get() < 0) {
      throw operands.invalid("the depth is negative: " + depth.get());
    }
    int axis = axis(operands);
    return indices
        .slice(0, axis)
        .concat(Shape.of(depth.orElse(Shape.UNKNOWN)))
        .concat(indices.slice(axis, indices.rank()));
  }

  private static int axis(Operands operands) {
    return Shape.ofRank(operands.shape(0).rank() + 1)
        .axis(operands.attributes().getInt("axis", -1));
  }
}
