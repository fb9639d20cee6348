package io.benday.ops.norm;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** LRN: x / (bias + alpha / size * s)^beta, where s sums the squares in neighbouring channels. */
@Component(service = OpDefinition.class)
public final class LocalResponseNormalization implements OpDefinition, Decomposable {
  private static final int CHANNELS = 1;

  @Override
  public OpId id() {
    return OpId.onnx("LRN").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long size = operands.attributes().getInt("size");
    if (size < 1) {
      throw operands.invalid("attribute 'size' must be positive, but is " + size);
    }
    TensorType x = operands.floating(0);
    Channels.count(operands);
    return List.of(x);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Attributes attributes = parts.attributes();
    long size = attributes.getInt("size");
    // A window of this size reaches every channel from any other, so a wider one adds only zeros.
    long width = Math.min(size, 2 * parts.shape(0).dim(CHANNELS) + 1);
    Value x = Standardization.widen(parts, parts.input(0));
    Value axes = parts.longs(CHANNELS);
    Value squares =
        parts.apply("Pad", parts.mul(x, x), parts.longs((width - 1) / 2, width / 2), null, axes);
    List<Value> neighbours = new ArrayList<>();
    for (long start = 0; start < width; start++) {
      long end = start == width - 1 ? Long.MAX_VALUE : start - (width - 1);
      neighbours.add(parts.apply("Slice", squares, parts.longs(start), parts.longs(end), axes));
    }
    Value sum = parts.op(OpId.onnx("Sum"), neighbours).output();
    Value base =
        parts.add(
            parts.scale(sum, attributes.getFloat("alpha", 1e-4f) / (double) size),
            parts.scalarLike(x, attributes.getFloat("bias", 1)));
    Value exponent = parts.scalarLike(x, attributes.getFloat("beta", 0.75f));
    Value y = parts.div(x, parts.apply("Pow", base, exponent));
    return List.of(Standardization.convert(parts, y, parts.dataType(0)));
  }
}
