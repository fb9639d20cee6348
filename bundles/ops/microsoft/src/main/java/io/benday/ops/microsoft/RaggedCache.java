package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;

/**
 * The cache of {@link GroupQueryAttention}, in which each sequence of a batch has its own length.
 * New tokens go straight behind a sequence's earlier ones, and zeros fill the rest.
 *
 * @param earlier how many tokens each sequence has had before, as int64 [batch, 1]
 * @param length how many tokens the next run's cache has room for
 */
record RaggedCache(Expansion parts, Value earlier, long length) {
  /** Emits the next run's cache. All three are [batch, heads, tokens, size]. */
  Value append(Value past, Value added) {
    long[] dims = added.shape().dims();
    long room = past.shape().dim(2);
    Value zeros =
        parts.constant(Tensor.zeros(TensorType.of(added.dataType(), dims[0], dims[1], 1, dims[3])));
    long tokens = room + dims[2] + 1;
    long heads = dims[0] * dims[1];
    // One Gather of whole rows does it, whatever the lengths turn out to be.
    Value rows =
        parts.reshape(Spelling.concat(parts, 2, past, added, zeros), heads * tokens, dims[3]);
    Value firstRows =
        parts.reshape(
            parts.mul(Spelling.counting(parts, heads), parts.longs(tokens)), dims[0], dims[1], 1);
    Value sources = parts.reshape(sources(room, dims[2]), dims[0], 1, length);
    return parts.apply("Gather", rows, parts.add(firstRows, sources));
  }

  /** Emits where each slot's token lies among the past, the added tokens and one of zeros. */
  private Value sources(long room, long added) {
    Value slots = Spelling.counting(parts, length);
    Value amongAdded = parts.apply("Min", parts.sub(slots, earlier), parts.longs(added));
    return parts.apply(
        "Where",
        parts.apply("Less", slots, earlier),
        slots,
        parts.add(amongAdded, parts.longs(room)));
  }
}
