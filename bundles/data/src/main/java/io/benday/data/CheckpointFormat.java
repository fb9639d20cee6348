package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.internal.io.AtomicFile;
import io.benday.internal.io.FileBytes;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** The bytes of a checkpoint, as docs/checkpoints.md lays them out. */
final class CheckpointFormat {
  private static final String SIGNATURE = "BENDAYCP";
  private static final int VERSION = 1;
  private static final int VERSION_AT = 8;
  private static final int PROPERTIES_LENGTH_AT = 12;
  private static final int HEADER_BYTES = 16;
  private static final int CHECKSUM_BYTES = Long.BYTES;

  /** A byte buffer holds less than 2 GiB, so the checksum takes a file in parts. */
  private static final long PART_BYTES = 1 << 30;

  private CheckpointFormat() {}

  static AtomicFile.Content encode(Checkpoint checkpoint, Path file) {
    JsonObject fields = new JsonObject();
    checkpoint.properties().forEach(fields::addProperty);
    byte[] json = fields.toString().getBytes(UTF_8);
    byte[] padding = " ".repeat(Math.floorMod(-json.length, Long.BYTES)).getBytes(UTF_8);
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(LITTLE_ENDIAN);
    header.put(SIGNATURE.getBytes(US_ASCII)).putInt(VERSION).putInt(json.length + padding.length);
    AtomicFile.Content tensors = Safetensors.encode(checkpoint.tensors(), file);
    return out -> {
      CheckedOutputStream summed = new CheckedOutputStream(out, new CRC32C());
      summed.write(header.array());
      summed.write(json);
      summed.write(padding);
      tensors.writeTo(summed);
      FileBytes.copy(MemorySegment.ofArray(new long[] {summed.getChecksum().getValue()}), out);
    };
  }

  static Checkpoint read(Path file) {
    MemorySegment bytes = FileBytes.read(file);
    try {
      return decode(bytes);
    } catch (BendayException e) {
      throw new InvalidInputException(file + ": " + e.getMessage(), e);
    }
  }

  /** Returns whether the bytes begin as a checkpoint does, however few of them are left. */
  static boolean hasSignature(MemorySegment bytes) {
    int length = (int) Math.min(SIGNATURE.length(), bytes.byteSize());
    return FileBytes.startsWith(bytes, SIGNATURE.substring(0, length));
  }

  /** Every version keeps the signature, the version and the checksum where they are. */
  static boolean isIntact(MemorySegment bytes) {
    long end = bytes.byteSize() - CHECKSUM_BYTES;
    if (end < HEADER_BYTES || !hasSignature(bytes)) {
      return false;
    }
    CRC32C checksum = new CRC32C();
    for (long at = 0; at < end; at += PART_BYTES) {
      checksum.update(bytes.asSlice(at, Math.min(PART_BYTES, end - at)).asByteBuffer());
    }
    return checksum.getValue() == bytes.get(JAVA_LONG_UNALIGNED, end);
  }

  private static Checkpoint decode(MemorySegment bytes) {
    if (!hasSignature(bytes)) {
      throw new InvalidInputException("this is not a Benday checkpoint");
    }
    if (!isIntact(bytes)) {
      throw new InvalidInputException(
          "the checkpoint is cut short or damaged: its checksum does not match; use an older one");
    }
    int version = bytes.get(JAVA_INT_UNALIGNED, VERSION_AT);
    if (version != VERSION) {
      throw new InvalidInputException(
          "the checkpoint has format version %d, and this Benday reads up to %d; use a newer Benday"
              .formatted(version, VERSION));
    }
    long length = bytes.get(JAVA_INT_UNALIGNED, PROPERTIES_LENGTH_AT);
    MemorySegment body = bytes.asSlice(0, bytes.byteSize() - CHECKSUM_BYTES).asSlice(HEADER_BYTES);
    Map<String, String> properties = properties(body, length);
    return Checkpoint.of(Safetensors.read(body.asSlice(length)), properties);
  }

  private static Map<String, String> properties(MemorySegment body, long length) {
    Map<String, String> properties = new LinkedHashMap<>();
    try {
      JsonParser.parseString(new String(body.asSlice(0, length).toArray(JAVA_BYTE), UTF_8))
          .getAsJsonObject()
          .asMap()
          .forEach((name, value) -> properties.put(name, value.getAsString()));
    } catch (RuntimeException e) {
      throw new InvalidInputException("the checkpoint's properties are no JSON object of text", e);
    }
    return properties;
  }
}
