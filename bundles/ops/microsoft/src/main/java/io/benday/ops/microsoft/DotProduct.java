package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import java.util.ArrayList;
import java.util.List;

/**
 * The heart of {@link Attention} and {@link MultiHeadAttention}. It is spelled as exporters spell
 * it, {@code MatMul(Softmax(MatMul(q, k) * scale + bias), v)}, so that a device which fuses theirs
 * fuses this too.
 *
 * @param mask the index of the node's input that marks padding, which may be absent
 * @param bias the index of the node's input that is added to the scores, which may be absent
 * @param earlierKeys how many of the keys are those of earlier runs
 */
record DotProduct(Precision precision, int mask, int bias, long earlierKeys) {
  /** Returns what the attribute {@code scale} says, for which 0 means the usual. */
  static double scale(Operands operands, long headSize) {
    float stated = operands.attributes().getFloat("scale", 0);
    return stated != 0 ? stated : 1 / Math.sqrt((double) headSize);
  }

  /** Emits the scores, before the softmax, of operands that are [batch, heads, tokens, size]. */
  Value scores(Value queries, Value keys) {
    Expansion parts = precision.parts();
    Value product = parts.apply("MatMul", queries, parts.transpose(keys, 0, 1, 3, 2));
    Value scaled = parts.scale(product, scale(parts, queries.shape().dim(3)));
    Checks.addable(parts, bias, "attention_bias", scaled.shape());
    Masks masks = new Masks(precision, scaled.shape());
    List<Value> hiding = new ArrayList<>();
    if (parts.has(mask)) {
      hiding.add(masks.padding(mask, earlierKeys));
    }
    if (parts.attributes().getFlag("unidirectional", false) && queries.shape().dim(2) > 1) {
      hiding.add(masks.future(masks.queryPositions(earlierKeys)));
    }
    return hiding.stream()
        .reduce(masks::either)
        .map(hidden -> parts.add(scaled, precision.plusInput(hidden, bias)))
        .orElseGet(() -> precision.plusInput(scaled, bias));
  }

  /** Emits the node's result, as [batch, tokens, heads * size]. */
  Value mix(Value scores, Value values) {
    Expansion parts = precision.parts();
    Value mixed = parts.apply("MatMul", parts.apply("Softmax", scores), values);
    return precision.leave(Spelling.mergeHeads(parts, mixed));
  }
}
