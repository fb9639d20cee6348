package io.benday.devices.reference;

import io.benday.ir.Node;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Memory that values share. It starts on a tensor that may be the caller's, which it copies before
 * it changes a part. It remembers the last write to each element, so that a late read is caught.
 */
final class Buffer {
  /** A node's writing in place, and its number in the run, counted from 1. */
  record Write(Node node, int number) {}

  final boolean isPadding;

  private Tensor data;
  private boolean owned;
  private @Nullable Write lastWrite;

  /** Null while the last write is that of every element. */
  private @Nullable Write @Nullable [] lastWrites;

  Buffer(Tensor data, boolean isPadding) {
    this.data = data;
    this.isPadding = isPadding;
  }

  /** Returns the present data, to copy from. */
  Tensor data() {
    return data;
  }

  /** Returns the present data, which no later write changes. */
  Tensor lend() {
    owned = false;
    return data;
  }

  boolean isUnchangedSince(int number) {
    return lastWrite == null || lastWrite.number <= number;
  }

  @Nullable Write lastWriteTo(int index) {
    return lastWrites == null ? lastWrite : lastWrites[index];
  }

  void setAll(Tensor source, Write write) {
    data = source;
    owned = false;
    lastWrite = write;
    lastWrites = null;
  }

  void set(int index, Tensor source, int sourceIndex, Write write) {
    if (!owned) {
      data = data.copy();
      owned = true;
    }
    if (lastWrites == null) {
      lastWrites = new Write[Math.toIntExact(data.size())];
      Arrays.fill(lastWrites, lastWrite);
    }
    data.copyFrom(index, source, sourceIndex, 1);
    lastWrites[index] = write;
    lastWrite = write;
  }
}
