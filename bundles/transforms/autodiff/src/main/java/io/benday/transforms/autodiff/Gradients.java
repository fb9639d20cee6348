package io.benday.transforms.autodiff;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import java.util.HashMap;
import java.util.Map;

/** The sum so far of what each value's readers contribute to its gradient. */
final class Gradients {
  private final Map<Value, Value> sums = new HashMap<>();

  boolean has(Value value) {
    return sums.containsKey(value);
  }

  /** Adds each part as it comes, so that it can be freed at once. */
  void add(Value value, Value part, Emitter emitter) {
    sums.merge(value, part, emitter::add);
  }

  Value orZeros(Value value, Emitter emitter) {
    Value sum = sums.get(value);
    return sum != null ? sum : emitter.zerosLike(value);
  }
}
