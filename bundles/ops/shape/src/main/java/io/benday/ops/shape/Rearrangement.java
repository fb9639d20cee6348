package io.benday.ops.shape;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An op whose one output is made of input 0's elements. Further inputs say which, and where. */
abstract class Rearrangement implements OpDefinition, PlainKernel, Differentiable {
  /** Checks the operands, and returns as much of the output's shape as is known. */
  abstract Shape outputShape(Operands operands);

  /**
   * Returns input 0's gradient. This rule suits any op that only copies elements: it runs the op on
   * their flat indices to learn where each went, and sums the gradient back from there. Most ops
   * know a cheaper way.
   */
  Value gradient(Backward pass, Value dy) {
    Value x = pass.input(0);
    Value size = pass.apply("Size", x);
    Value origins = repeatOn(pass, flatIndices(pass, x));
    return pass.reshapeLike(pass.op(GatherGrad.ID, dy, origins, pass.reshape(size, 1)).output(), x);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> outputShape(operands)));
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, gradient(pass, pass.outputGradient(0)));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }

  /** Emits each element's flat index, in the value's shape. */
  static Value flatIndices(Backward pass, Value x) {
    Value size = pass.apply("Size", x);
    Value indices = pass.apply("Range", pass.scalarLike(size, 0), size, pass.scalarLike(size, 1));
    return pass.reshapeLike(indices, x);
  }

  /** Emits the op again, on other data, which may be of another element type. */
  Value repeatOn(Backward pass, Value data) {
    List<@Nullable Value> inputs = new ArrayList<>(pass.node().inputs());
    inputs.set(0, data);
    return pass.op(pass.node().op(), inputs).with(pass.attributes()).output();
  }
}
