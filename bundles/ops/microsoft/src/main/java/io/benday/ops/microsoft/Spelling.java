package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.tensor.NotYetKnownException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Short spellings of the standard ops that move data. */
final class Spelling {
  private Spelling() {}

  /** Emits the int64s 0, 1, 2 and so on. */
  static Value counting(Emitter emitter, long count) {
    return emitter.longs(LongStream.range(0, count).toArray());
  }

  static Value slice(Emitter emitter, Value x, long axis, long from, long to) {
    return emitter.apply("Slice", x, emitter.longs(from), emitter.longs(to), emitter.longs(axis));
  }

  /** Takes one index of an axis, and drops the axis. */
  static Value pick(Emitter emitter, Value x, long axis, long index) {
    return emitter.apply("Squeeze", slice(emitter, x, axis, index, index + 1), emitter.longs(axis));
  }

  static List<Value> split(Emitter emitter, Value x, long... lastDims) {
    if (Arrays.stream(lastDims).anyMatch(size -> size < 0)) {
      throw new NotYetKnownException("the number of features");
    }
    return emitter
        .op("Split", x, emitter.longs(lastDims))
        .with("axis", -1)
        .outputs(lastDims.length);
  }

  static Value concat(Emitter emitter, long axis, Value... pieces) {
    return emitter.op("Concat", pieces).with("axis", axis).output();
  }

  /** Turns [batch, tokens, heads * size] into [batch, heads, tokens, size]. */
  static Value separateHeads(Emitter emitter, Value x, long heads) {
    long[] dims = x.shape().dims();
    return swapHeadsAndTokens(
        emitter, emitter.reshape(x, dims[0], dims[1], heads, dims[2] / heads));
  }

  /** Turns [batch, heads, tokens, size] into [batch, tokens, heads * size]. */
  static Value mergeHeads(Emitter emitter, Value x) {
    long[] dims = x.shape().dims();
    return emitter.reshape(swapHeadsAndTokens(emitter, x), dims[0], dims[2], dims[1] * dims[3]);
  }

  static Value swapHeadsAndTokens(Emitter emitter, Value x) {
    return emitter.transpose(x, 0, 2, 1, 3);
  }
}
