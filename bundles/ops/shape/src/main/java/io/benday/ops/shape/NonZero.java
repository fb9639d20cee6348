package io.benday.ops.shape;

import io.benday.ir.OpId;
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
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** The coordinates of the elements that are not zero: a row for each axis, a column for each. */
@Component(service = OpDefinition.class)
public final class NonZero implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("NonZero").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape input = operands.shape(0);
    long count = operands.findKnown(0).map(x -> nonZeros(x).count()).orElse(Shape.UNKNOWN);
    return List.of(
        TensorType.of(DataType.INT64, input.isRanked() ? input.rank() : Shape.UNKNOWN, count));
  }

  @Override
  public void evaluate(Invocation call) {
    long[] found = nonZeros(call.input(0)).toArray();
    long[] dims = call.shape(0).dims();
    long[] strides = call.shape(0).strides();
    Tensor y = call.output(0);
    long next = 0;
    for (int axis = 0; axis < dims.length; axis++) {
      for (long index : found) {
        y.setLong(next++, index / strides[axis] % dims[axis]);
      }
    }
  }

  private static LongStream nonZeros(Tensor x) {
    boolean isText = x.dataType() == DataType.STRING;
    return LongStream.range(0, x.size())
        .filter(i -> isText ? !x.getString(i).isEmpty() : x.getBoolean(i));
  }
}
