package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.benday.internal.io.Spool;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;

/** Turns big-endian elements into little-endian ones, and back. */
final class ByteSwap {
  private ByteSwap() {}

  static Tensor of(Tensor tensor) {
    int width = tensor.dataType().byteSize();
    if (width == 1) {
      return tensor;
    }
    Tensor flat = tensor.reshape(Shape.of(tensor.size()));
    Spool.Rows swapped =
        (first, block) -> {
          MemorySegment from = flat.bytes().asSlice(first * width);
          for (long at = 0; at < block.bytes().byteSize(); at++) {
            block.bytes().set(JAVA_BYTE, at ^ (width - 1), from.get(JAVA_BYTE, at));
          }
        };
    return Spool.tensor(flat.type(), swapped).reshape(tensor.shape());
  }
}
