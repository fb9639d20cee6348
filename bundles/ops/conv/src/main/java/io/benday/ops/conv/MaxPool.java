package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The greatest element of each window, and optionally its index. Padding never takes part. */
@Component(service = OpDefinition.class)
public final class MaxPool implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("MaxPool").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    boolean isBytes = operands.opset() >= 12 && operands.numeric(0).dataType().byteSize() == 1;
    TensorType x = isBytes ? operands.tensor(0) : operands.floating(0);
    TensorType y = x.withShape(Pooling.of(operands.attributes(), x.shape()).output());
    return List.of(y, y.withDataType(DataType.INT64));
  }

  @Override
  public void evaluate(Invocation call) {
    double[] x = call.input(0).toDoubleArray();
    int[] maxima = Pooling.of(call.attributes(), call.shape(0)).maxima(x, call);
    Tensor y = call.output(0);
    double least =
        y.dataType().isFloating()
            ? Double.NEGATIVE_INFINITY
            : y.dataType().isUnsigned() ? 0 : Byte.MIN_VALUE;
    for (int i = 0; i < maxima.length; i++) {
      y.setDouble(i, maxima[i] == Pooling.NOWHERE ? least : x[maxima[i]]);
    }
    if (call.outputCount() > 1) {
      boolean columnMajor = call.attributes().getFlag("storage_order", false);
      long[] spatial = Images.spatial(call.shape(0));
      for (int i = 0; i < maxima.length; i++) {
        boolean reorder = columnMajor && maxima[i] != Pooling.NOWHERE;
        call.output(1).setLong(i, reorder ? toColumnMajor(maxima[i], spatial) : maxima[i]);
      }
    }
  }

  /** Only the spatial axes are reversed: channels stay in order. */
  private static long toColumnMajor(long index, long[] spatial) {
    long rest = index;
    long withinChannel = 0;
    long channelSize = 1;
    for (int axis = spatial.length - 1; axis >= 0; axis--) {
      withinChannel = withinChannel * spatial[axis] + rest % spatial[axis];
      rest /= spatial[axis];
      channelSize *= spatial[axis];
    }
    return rest * channelSize + withinChannel;
  }

  @Override
  public void differentiate(Backward pass) {
    MaxPoolGrad.contribute(pass, pass.attributes());
  }
}
