package io.benday.onnx;

import io.benday.error.UnsupportedModelException;
import io.benday.internal.io.FileBytes;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A string of bytes that is put together from runs of memory, without copying them. */
final class Pieces {
  private final List<MemorySegment> runs = new ArrayList<>();
  private long byteSize;

  Pieces add(MemorySegment run) {
    runs.add(run);
    byteSize += run.byteSize();
    return this;
  }

  Pieces add(Pieces more) {
    more.runs.forEach(this::add);
    return this;
  }

  long byteSize() {
    return byteSize;
  }

  void writeTo(OutputStream out) throws IOException {
    for (MemorySegment run : runs) {
      FileBytes.copy(run, out);
    }
  }

  byte[] toArray() {
    if (byteSize > Integer.MAX_VALUE - 8) {
      throw new UnsupportedModelException(
          "the model is over 2 GB, so it needs a file with its weights as external data");
    }
    byte[] array = new byte[(int) byteSize];
    MemorySegment target = MemorySegment.ofArray(array);
    long at = 0;
    for (MemorySegment run : runs) {
      MemorySegment.copy(run, 0, target, at, run.byteSize());
      at += run.byteSize();
    }
    return array;
  }
}
