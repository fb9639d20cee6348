package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The number of the input's elements, as an int64 scalar. */
@Component(service = OpDefinition.class)
public final class Size implements OpDefinition, PlainKernel, Foldable {
  @Override
  public OpId id() {
    return OpId.onnx("Size").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.of(DataType.INT64));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(0, size(call));
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    return List.of(expansion.constant(size(expansion)));
  }

  private static Tensor size(Operands operands) {
    return Tensor.of(new long[] {operands.shape(0).size()}).reshape(Shape.SCALAR);
  }
}
