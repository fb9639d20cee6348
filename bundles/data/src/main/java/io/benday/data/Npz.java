package io.benday.data;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.io.FileBytes;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** NumPy's file for several arrays: a zip archive of {@code .npy} files. */
final class Npz {
  private static final String SUFFIX = ".npy";
  private static final long LARGEST_ARRAY_BYTES = Integer.MAX_VALUE - 8;

  /** Any fixed time makes the same tensors give the same file. */
  private static final LocalDateTime SAVED_AT = LocalDateTime.of(2000, 1, 1, 0, 0);

  private Npz() {}

  static SequencedMap<String, Tensor> read(Path file, MemorySegment bytes) {
    if (!FileBytes.startsWith(bytes, "PK")) {
      throw new InvalidInputException("this is not a .npz archive; save one with numpy.savez");
    }
    SequencedMap<String, Tensor> tensors = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (!entry.isDirectory()) {
          tensors.put(arrayName(entry), read(zip, entry));
        }
      }
    } catch (IOException e) {
      throw new InvalidInputException(
          "the archive is truncated or damaged (" + e.getMessage() + "); save it again", e);
    }
    return tensors;
  }

  static void write(Map<String, Tensor> tensors, OutputStream out) throws IOException {
    ZipOutputStream zip = new ZipOutputStream(out);
    for (Map.Entry<String, Tensor> named : tensors.entrySet()) {
      Npy.Encoded array = Npy.encode(named.getValue());
      CRC32 checksum = new CRC32();
      array.writeTo(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
      ZipEntry entry = new ZipEntry(named.getKey() + SUFFIX);
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(array.byteSize());
      entry.setCrc(checksum.getValue());
      entry.setTimeLocal(SAVED_AT);
      zip.putNextEntry(entry);
      array.writeTo(zip);
    }
    zip.finish();
  }

  private static Tensor read(ZipFile zip, ZipEntry entry) throws IOException {
    try (InputStream in = zip.getInputStream(entry)) {
      if (entry.getSize() > LARGEST_ARRAY_BYTES) {
        throw new InvalidInputException("it is over 2 GB; save it as .npy or .safetensors");
      }
      byte[] array = in.readNBytes((int) entry.getSize());
      CRC32 checksum = new CRC32();
      checksum.update(array);
      if (checksum.getValue() != entry.getCrc()) {
        throw new InvalidInputException("it is damaged, as its checksum is wrong; save it again");
      }
      return Npy.read(MemorySegment.ofArray(array));
    } catch (BendayException e) {
      throw e.at("array '" + arrayName(entry) + "'");
    }
  }

  private static String arrayName(ZipEntry entry) {
    String name = entry.getName();
    return name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name;
  }
}
