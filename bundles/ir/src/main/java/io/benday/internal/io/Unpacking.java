package io.benday.internal.io;

import io.benday.io.Limit;

/** Counts what one file unpacks to, against {@link Limit#UNPACKED_BYTES}. */
public final class Unpacking {
  /** Real data seldom shrinks to a tenth, and deflate can reach a thousandth. */
  private static final int FREE_RATIO = 100;

  private final long fileBytes;
  private long unpacked;

  public Unpacking(long fileBytes) {
    this.fileBytes = fileBytes;
  }

  /** Counts bytes before they are made, and refuses those that go over the limit. */
  public void add(long bytes) {
    unpacked = bytes < 0 || bytes > Long.MAX_VALUE - unpacked ? Long.MAX_VALUE : unpacked + bytes;
    if (unpacked - FREE_RATIO * fileBytes > Limit.UNPACKED_BYTES.get()) {
      throw Limit.UNPACKED_BYTES.exceeded(
          "the file's %d bytes unpack to %d or more".formatted(fileBytes, unpacked));
    }
  }
}
