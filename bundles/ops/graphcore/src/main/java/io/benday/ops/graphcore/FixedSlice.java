package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/** An op that is a standard Slice, whose settings follow from attributes. */
abstract class FixedSlice extends GraphcoreOp implements Decomposable {
  /** Takes {@code count} elements of an axis, {@code step} apart. */
  record Cut(long axis, long start, long count, long step) {
    /** A step back that ends before the first element has no index for its end. */
    long end() {
      long end = start + (count == 0 ? 0 : (count - 1) * step + Long.signum(step));
      return end < 0 ? Long.MIN_VALUE : end;
    }
  }

  FixedSlice(String type) {
    super(type);
  }

  abstract List<Cut> cuts(Operands operands);

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> resultShape(operands)));
  }

  private Shape resultShape(Operands operands) {
    Shape shape = operands.shape(0);
    for (Cut cut : cuts(operands)) {
      shape = shape.withDim((int) cut.axis, cut.count);
    }
    return shape;
  }

  @Override
  public final List<Value> decompose(Expansion parts) {
    Value x = parts.input(0);
    for (Cut cut : cuts(parts)) {
      x =
          parts.apply(
              "Slice",
              x,
              parts.longs(cut.start),
              parts.longs(cut.end()),
              parts.longs(cut.axis),
              parts.longs(cut.step));
    }
    return List.of(x);
  }
}
