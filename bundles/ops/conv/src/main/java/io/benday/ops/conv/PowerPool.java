package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.tensor.DataType;
import java.util.List;

/** The p-norm of each window, (sum of |x|^p)^(1/p). */
abstract class PowerPool implements OpDefinition, Decomposable {
  /** Emits the sum of each window. */
  abstract Value sum(Expansion parts, Value powers);

  /** A window of zeros is kept from the root, whose slope there is infinite. */
  @Override
  public final List<Value> decompose(Expansion parts) {
    Attributes attributes = parts.attributes();
    double order =
        parts.opset() < 2 ? attributes.getFloat("p", 2) : (double) attributes.getInt("p", 2);
    if (order <= 0) {
      throw parts.invalid("attribute 'p' must be positive, but is " + order);
    }
    // The powers of a 16-bit float overflow long before their norm does.
    DataType type = parts.dataType(0);
    boolean isNarrow = type.byteSize() < Float.BYTES;
    Value x = isNarrow ? parts.cast(parts.input(0), DataType.FLOAT32) : parts.input(0);
    Value sum = sum(parts, parts.apply("Pow", parts.apply("Abs", x), parts.scalarLike(x, order)));
    Value isZero = parts.apply("Equal", sum, parts.scalarLike(x, 0));
    Value safe = parts.apply("Where", isZero, parts.scalarLike(x, 1), sum);
    Value root = parts.apply("Pow", safe, parts.scalarLike(x, 1 / order));
    Value norm = parts.apply("Where", isZero, parts.scalarLike(x, 0), root);
    return List.of(isNarrow ? parts.cast(norm, type) : norm);
  }
}
