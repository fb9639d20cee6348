package io.benday.ops.linear;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The determinant of each square matrix in a stack. */
@Component(service = OpDefinition.class)
public final class Det implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("Det").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.floating(0).dataType(), () -> batchOf(operands)));
  }

  /** Checks that input 0 is a stack of square matrices, and returns the stack's own shape. */
  static Shape batchOf(Operands operands) {
    Shape shape = operands.shape(0);
    if (shape.rank() < 2 || !Shape.mayEqual(shape.dimOrUnknown(-2), shape.dimOrUnknown(-1))) {
      throw operands.invalid("the input must be square matrices, but has shape " + shape);
    }
    return MatrixProduct.batchOf(shape);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor y = call.output(0);
    for (long i = 0; i < y.size(); i++) {
      y.setDouble(
          i, Elimination.determinant(Elimination.matrixOf(call.input(0), i), call::checkCancelled));
    }
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.op(DetGrad.ID, pass.input(0), pass.outputGradient(0)).output());
  }
}
