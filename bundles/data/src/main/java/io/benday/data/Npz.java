package io.benday.data;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import io.benday.internal.io.Unpacking;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** NumPy's file for several arrays: a zip archive of {@code .npy} files. */
final class Npz {
  private static final String SUFFIX = ".npy";

  /** Any fixed time makes the same tensors give the same file. */
  private static final LocalDateTime SAVED_AT = LocalDateTime.of(2000, 1, 1, 0, 0);

  private Npz() {}

  static SequencedMap<String, Tensor> read(MemorySegment bytes, Unpacking unpacking) {
    if (!FileBytes.startsWith(bytes, "PK")) {
      throw new InvalidInputException("this is not a .npz archive; save one with numpy.savez");
    }
    SequencedMap<String, Tensor> tensors = new LinkedHashMap<>();
    List<ZipMember> members = ZipMember.listOf(bytes);
    // Members may overlap, so stored ones count too.
    members.forEach(member -> unpacking.add(Math.max(member.size(), member.stored().byteSize())));
    for (ZipMember member : members) {
      String name = arrayName(member.name());
      try {
        if (!member.name().endsWith("/")) {
          tensors.put(name, Npy.read(member.content(), unpacking));
        }
      } catch (BendayException e) {
        throw e.at("array '" + name + "'");
      }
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

  private static String arrayName(String name) {
    return name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name;
  }
}
