package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import io.benday.internal.io.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * A file in a zip archive, as a slice of the archive. {@code java.util.zip} cannot give that: it
 * only streams, and keeps to itself where a member starts.
 *
 * @param size of the content, as the archive states it
 */
record ZipMember(String name, int method, long checksum, long size, MemorySegment stored) {
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int END_BYTES = 22;
  private static final int LONGEST_COMMENT = 0xffff;
  private static final int LOCATOR_SIGNATURE = 0x07064b50;
  private static final int LOCATOR_BYTES = 20;
  private static final int ENTRY_SIGNATURE = 0x02014b50;
  private static final int ENTRY_BYTES = 46;
  private static final int LOCAL_HEADER_BYTES = 30;
  private static final int ZIP64_FIELD = 1;

  /** In a 32-bit field, this says that the value is in the zip64 field. */
  private static final long IN_ZIP64 = 0xffff_ffffL;

  private static final int BUFFER_BYTES = 1 << 16;

  /** Returns the members in the order of the archive's directory. */
  static List<ZipMember> listOf(MemorySegment archive) {
    try {
      List<ZipMember> members = new ArrayList<>();
      MemorySegment entries = directory(archive);
      while (entries.byteSize() > 0) {
        members.add(member(archive, entries));
        long variablePart = u16(entries, 28) + u16(entries, 30) + u16(entries, 32);
        entries = entries.asSlice(ENTRY_BYTES + variablePart);
      }
      return members;
    } catch (IndexOutOfBoundsException e) {
      throw damaged("its directory points outside it", e);
    }
  }

  /** Returns the member's bytes: where it is not compressed, those in the archive. */
  MemorySegment content() {
    try {
      MemorySegment content =
          switch (method) {
            case ZipEntry.STORED -> stored;
            case ZipEntry.DEFLATED -> inflated();
            default ->
                throw new InvalidInputException(
                    "zip method " + method + " is not supported; save it with numpy.savez");
          };
      CRC32 found = new CRC32();
      FileBytes.copy(content, new CheckedOutputStream(OutputStream.nullOutputStream(), found));
      if (found.getValue() != checksum) {
        throw new InvalidInputException("it is damaged, as its checksum is wrong; save it again");
      }
      return content;
    } catch (IOException e) {
      throw damaged(String.valueOf(e.getMessage()), e);
    }
  }

  private MemorySegment inflated() throws IOException {
    try (Inflater inflater = new Inflater(/* nowrap= */ true);
        InputStream in =
            new InflaterInputStream(new SegmentStream(stored), inflater, BUFFER_BYTES)) {
      long[] left = {size};
      return Spool.drain(
          in,
          count -> {
            left[0] -= count;
            if (left[0] < 0) {
              throw damaged("a member is larger than the " + size + " bytes that it states", null);
            }
          });
    }
  }

  private static MemorySegment directory(MemorySegment archive) {
    long last = archive.byteSize() - END_BYTES;
    for (long end = last; end >= Math.max(0, last - LONGEST_COMMENT); end--) {
      if (u32(archive, end) == END_SIGNATURE && end + u16(archive, end + 20) <= last) {
        long locator = end - LOCATOR_BYTES;
        if (locator >= 0 && u32(archive, locator) == LOCATOR_SIGNATURE) {
          long end64 = u64(archive, locator + 8);
          return archive.asSlice(u64(archive, end64 + 48), u64(archive, end64 + 40));
        }
        return archive.asSlice(u32(archive, end + 16), u32(archive, end + 12));
      }
    }
    throw damaged("it has no directory at its end", null);
  }

  private static ZipMember member(MemorySegment archive, MemorySegment entry) {
    if (u32(entry, 0) != ENTRY_SIGNATURE) {
      throw damaged("its directory is garbled", null);
    }
    MemorySegment name = entry.asSlice(ENTRY_BYTES, u16(entry, 28));
    MemorySegment zip64 = zip64Field(entry.asSlice(ENTRY_BYTES + name.byteSize(), u16(entry, 30)));
    // The zip64 field has, in this order, those of the three values that overflow.
    long[] values = {u32(entry, 24), u32(entry, 20), u32(entry, 42)};
    for (int index = 0; index < values.length; index++) {
      if (values[index] == IN_ZIP64) {
        values[index] = u64(zip64, 0);
        zip64 = zip64.asSlice(Long.BYTES);
      }
    }
    long storedSize = values[1];
    MemorySegment local = archive.asSlice(values[2]);
    return new ZipMember(
        new String(name.toArray(JAVA_BYTE), UTF_8),
        (int) u16(entry, 10),
        u32(entry, 16),
        values[0],
        local.asSlice(LOCAL_HEADER_BYTES + u16(local, 26) + u16(local, 28), storedSize));
  }

  /** Each extra field is an id, a length and that many bytes. */
  private static MemorySegment zip64Field(MemorySegment extras) {
    for (long at = 0; at + 4 <= extras.byteSize(); at += 4 + u16(extras, at + 2)) {
      if (u16(extras, at) == ZIP64_FIELD) {
        return extras.asSlice(at + 4, u16(extras, at + 2));
      }
    }
    return extras.asSlice(0, 0);
  }

  private static long u16(MemorySegment bytes, long at) {
    return Short.toUnsignedLong(bytes.get(JAVA_SHORT_UNALIGNED, at));
  }

  private static long u32(MemorySegment bytes, long at) {
    return Integer.toUnsignedLong(bytes.get(JAVA_INT_UNALIGNED, at));
  }

  private static long u64(MemorySegment bytes, long at) {
    return bytes.get(JAVA_LONG_UNALIGNED, at);
  }

  private static InvalidInputException damaged(String sign, @Nullable Exception cause) {
    return new InvalidInputException(
        "the archive is truncated or damaged (" + sign + "); save it again", cause);
  }
}
