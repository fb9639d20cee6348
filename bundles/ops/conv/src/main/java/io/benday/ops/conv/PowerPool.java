package io.benday.ops.conv;

import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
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
    Value x = parts.input(0);
    Value sum = sum(parts, parts.apply("Pow", parts.apply("Abs", x), parts.scalarLike(x, order)));
    Value isZero = parts.apply("Equal", sum, parts.scalarLike(x, 0));
    Value safe = parts.apply("Where", isZero, parts.scalarLike(x, 1), sum);
    Value root = parts.apply("Pow", safe, parts.scalarLike(x, 1 / order));
    return List.of(parts.apply("Where", isZero, parts.scalarLike(x, 0), root));
  }
}
