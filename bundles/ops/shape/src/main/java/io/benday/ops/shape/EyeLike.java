package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A matrix of the input's shape, with ones on its k-th diagonal and zeros elsewhere. */
@Component(service = OpDefinition.class)
public final class EyeLike implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("EyeLike").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.tensor(0);
    if (x.shape().isRanked() && x.shape().rank() != 2) {
      throw operands.invalid("the input must be a matrix, but has shape " + x.shape());
    }
    long code = operands.attributes().getInt("dtype", x.dataType().onnxCode());
    return List.of(x.withDataType(DataType.ofOnnxCode(code)));
  }

  @Override
  public void evaluate(Invocation call) {
    long rows = call.shape(0).dim(0);
    long columns = call.shape(0).dim(1);
    long k = Math.clamp(call.attributes().getInt("k", 0), -rows, columns);
    for (long row = Math.max(0, -k); row < Math.min(rows, columns - k); row++) {
      call.output(0).setLong(row * columns + row + k, 1);
    }
  }

  /** Only the input's shape is read. */
  @Override
  public boolean isDifferentiable(int input) {
    return false;
  }

  @Override
  public void differentiate(Backward pass) {}
}
