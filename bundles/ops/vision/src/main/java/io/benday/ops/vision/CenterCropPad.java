package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Crops or pads with zeros about the centre. An odd element goes or comes at the end. */
@Component(service = OpDefinition.class)
public final class CenterCropPad implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("CenterCropPad").since(18);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> shape(operands)));
  }

  private static Shape shape(Operands operands) {
    Shape x = operands.shape(0);
    long[] sizes = Checks.sizes(operands, 1, "shape");
    long[] axes =
        operands.attributes().findInts("axes").orElse(LongStream.range(0, x.rank()).toArray());
    if (sizes.length != axes.length
        || Arrays.stream(axes).map(x::axis).distinct().count() != axes.length) {
      throw operands.invalid(
          "shape has %d values, which need as many different axes, but the axes are %s"
              .formatted(sizes.length, Arrays.toString(axes)));
    }
    long[] dims = x.dimsOrUnknown();
    for (int i = 0; i < axes.length; i++) {
      dims[x.axis(axes[i])] = sizes[i];
    }
    return Shape.of(dims);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    long[] from = parts.shape(0).dims();
    long[] to = shape(parts).dims();
    long[] pads = new long[2 * from.length];
    for (int axis = 0; axis < from.length; axis++) {
      long added = to[axis] - from[axis];
      pads[axis] = added / 2;
      pads[from.length + axis] = added - added / 2;
    }
    return List.of(parts.apply("Pad", parts.input(0), parts.longs(pads)));
  }
}
