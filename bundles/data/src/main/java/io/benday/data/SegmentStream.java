package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.InputStream;
import java.lang.foreign.MemorySegment;

/** Reads a memory segment of any size as a stream. */
final class SegmentStream extends InputStream {
  private final MemorySegment bytes;
  private long position;

  SegmentStream(MemorySegment bytes) {
    this.bytes = bytes;
  }

  @Override
  public int read() {
    return available() == 0 ? -1 : Byte.toUnsignedInt(bytes.get(JAVA_BYTE, position++));
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int count = Math.min(length, available());
    MemorySegment.copy(bytes, JAVA_BYTE, position, target, offset, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return (int) Math.min(bytes.byteSize() - position, Integer.MAX_VALUE);
  }
}
