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

/** ONNX's Shape: the input's dimensions from {@code start} up to {@code end}, as int64 data. */
@Component(service = OpDefinition.class)
public final class ShapeOf implements OpDefinition, PlainKernel, Foldable {
  @Override
  public OpId id() {
    return OpId.onnx("Shape").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    boolean isRanked =
        !(operands.type(0) instanceof ValueType.Unknown) && operands.shape(0).isRanked();
    return List.of(
        TensorType.of(DataType.INT64, isRanked ? selected(operands).rank() : Shape.UNKNOWN));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(0, Tensor.of(selected(call).dims()));
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    return List.of(expansion.longs(selected(expansion).dims()));
  }

  private static Shape selected(Operands operands) {
    Shape shape = operands.shape(0);
    int start = clamp(operands.attributes().getInt("start", 0), shape.rank());
    int end = clamp(operands.attributes().getInt("end", shape.rank()), shape.rank());
    return shape.slice(start, Math.max(start, end));
  }

  private static int clamp(long axis, int rank) {
    return Math.clamp(axis < 0 ? axis + rank : axis, 0, rank);
  }
}
