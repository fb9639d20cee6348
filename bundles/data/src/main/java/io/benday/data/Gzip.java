package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.AtomicFile;
import io.benday.internal.io.FileBytes;
import io.benday.internal.io.Spool;
import io.benday.internal.io.Unpacking;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The compression that any of the formats may be wrapped in. */
final class Gzip {
  static final String EXTENSION = ".gz";

  private static final String SIGNATURE = "\037\213\010";
  private static final int BUFFER_BYTES = 1 << 16;

  private Gzip() {}

  /** Goes by content, as browsers unpack files without renaming them, and the other way round. */
  static MemorySegment inflateIfCompressed(MemorySegment bytes, Unpacking unpacking) {
    if (!FileBytes.startsWith(bytes, SIGNATURE)) {
      return bytes;
    }
    try (InputStream in = new GZIPInputStream(new SegmentStream(bytes), BUFFER_BYTES)) {
      return Spool.drain(in, unpacking::add);
    } catch (EOFException e) {
      throw new InvalidInputException("the gzip file is truncated; fetch or save it again", e);
    } catch (IOException e) {
      throw new InvalidInputException(
          "the gzip file is damaged (" + e.getMessage() + "); fetch or save it again", e);
    }
  }

  static AtomicFile.Content compress(AtomicFile.Content content) {
    return out -> {
      GZIPOutputStream gzip = new GZIPOutputStream(out, BUFFER_BYTES);
      content.writeTo(gzip);
      gzip.finish();
    };
  }
}
