package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;

/** What the normalising ops share. */
final class Norms {
  /** BERT's epsilon, which the ops that were fused from it have by default. */
  static final float BERT_EPSILON = 1e-12f;

  private Norms() {}

  /** Normalises the last axis, then scales and shifts by these inputs. The shift may be absent. */
  static Value layerNorm(Precision precision, Value x, int scale, int shift) {
    Expansion parts = precision.parts();
    return parts
        .op(
            "LayerNormalization",
            x,
            precision.input(scale),
            parts.has(shift) ? precision.input(shift) : null)
        .with("epsilon", parts.attributes().getFloat("epsilon", BERT_EPSILON))
        .output();
  }

  /** Emits one over the root mean square of the axes, which stay with length 1. */
  static Value inverseRms(Expansion parts, Value x, float defaultEpsilon, long... axes) {
    Value meanSquare = parts.apply("ReduceMean", parts.mul(x, x), parts.longs(axes));
    Value epsilon = parts.scalarLike(x, parts.attributes().getFloat("epsilon", defaultEpsilon));
    return parts.apply("Reciprocal", parts.apply("Sqrt", parts.add(meanSquare, epsilon)));
  }
}
