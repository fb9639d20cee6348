package io.benday.ops.linear;

import io.benday.ir.OpId;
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

/** {@code DetGrad(x, dy)}: the gradient of Det, which is dy times each matrix's cofactors. */
@Component(service = OpDefinition.class)
public final class DetGrad implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("DetGrad");

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    Shape dy = operands.typed(1, x.dataType()).shape();
    if (x.shape().isRanked() && !dy.isCompatibleWith(Det.batchOf(operands))) {
      throw operands.invalid("a gradient of shape " + dy + " does not fit matrices " + x.shape());
    }
    return List.of(x);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor dy = call.input(1);
    Tensor dx = call.output(0);
    long next = 0;
    for (long i = 0; i < dy.size(); i++) {
      double[][] matrix = Elimination.matrixOf(call.input(0), i);
      for (double[] row : Elimination.cofactors(matrix, call::checkCancelled)) {
        for (double cofactor : row) {
          dx.setDouble(next++, dy.getDouble(i) * cofactor);
        }
      }
    }
  }
}
