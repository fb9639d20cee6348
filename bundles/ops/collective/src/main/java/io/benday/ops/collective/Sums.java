package io.benday.ops.collective;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** Adds up the replicas' tensors, in the replicas' order. */
final class Sums {
  private static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT_UNALIGNED;

  private Sums() {}

  /** Fills a tensor with the sums of the terms' elements from {@code start} on. */
  static void fill(Tensor sum, List<Tensor> terms, long start) {
    sum.copyFrom(0, terms.getFirst(), start, sum.size());
    for (Tensor term : terms.subList(1, terms.size())) {
      if (sum.dataType() == DataType.FLOAT32) {
        addFloats(sum.bytes(), term.bytes().asSlice(start * Float.BYTES), sum.size());
      } else {
        for (long index = 0; index < sum.size(); index++) {
          sum.setDouble(index, sum.getDouble(index) + term.getDouble(start + index));
        }
      }
    }
  }

  /** Every gradient of every step comes this way, so it does not go through doubles. */
  private static void addFloats(MemorySegment sum, MemorySegment term, long count) {
    for (long index = 0; index < count; index++) {
      sum.setAtIndex(FLOAT, index, sum.getAtIndex(FLOAT, index) + term.getAtIndex(FLOAT, index));
    }
  }
}
