package io.benday.cli.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.ir.Model;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/** Tells models and data apart by their content, so that files may be moved or renamed. */
final class Fingerprint {
  private final CRC32C checksum = new CRC32C();
  private final byte[] buffer = new byte[1 << 16];

  private Fingerprint() {}

  /** The initializers count beside the file, because they may be stored outside it. */
  static String of(MemorySegment file, Model model) {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(file);
    model.graph().sources().forEach(value -> value.initializer().ifPresent(fingerprint::add));
    return "one with checksum " + fingerprint.hex();
  }

  static String of(Tensor tensor) {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(tensor);
    return tensor.type() + " with checksum " + fingerprint.hex();
  }

  private void add(Tensor tensor) {
    if (tensor.dataType() != DataType.STRING) {
      add(tensor.bytes());
      return;
    }
    for (long index = 0; index < tensor.size(); index++) {
      checksum.update(tensor.getString(index).getBytes(UTF_8));
      checksum.update(0);
    }
  }

  private void add(MemorySegment bytes) {
    for (long at = 0; at < bytes.byteSize(); at += buffer.length) {
      int count = (int) Math.min(buffer.length, bytes.byteSize() - at);
      MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, at, buffer, 0, count);
      checksum.update(buffer, 0, count);
    }
  }

  private String hex() {
    return HexFormat.of().toHexDigits((int) checksum.getValue());
  }
}
