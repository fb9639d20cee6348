package io.benday.ops.random;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.Supplier;

/** Fills a tensor, whose shape is input 0's or else an attribute, from one distribution. */
abstract class Sampling extends RandomOp {
  private final Distribution distribution;

  Sampling(Distribution distribution) {
    this.distribution = distribution;
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    DataType type = resultType(operands);
    if (!type.isFloating()) {
      throw operands.invalid("attribute 'dtype' must name a floating-point type, not " + type);
    }
    Shape shape =
        operands.has(0) ? operands.shape(0) : Shape.of(operands.attributes().getInts("shape"));
    return List.of(new TensorType(type, shape));
  }

  @Override
  public final List<Value> draw(Expansion parts, Supplier<Value> key, boolean training) {
    Value shape = parts.shapeOf(parts.has(0) ? parts.input(0) : parts.node().output(0));
    return List.of(distribution.draw(parts, key.get(), shape, resultType(parts)));
  }
}
