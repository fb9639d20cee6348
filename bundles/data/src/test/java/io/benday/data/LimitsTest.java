package io.benday.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.io.Limit;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final Tensor ZEROS = Tensor.zeros(TensorType.of(DataType.UINT8, 1 << 20));

  @TempDir Path folder;

  @Test
  void stopsUnpackingGzipAtTheLimit() {
    Path file = folder.resolve("x.npy.gz");
    TensorFiles.write(Map.of("x", ZEROS), file);
    assertThat(TensorFiles.readOne(file).size()).isEqualTo(ZEROS.size());
    long usual = Limit.UNPACKED_BYTES.get();
    Limit.UNPACKED_BYTES.set(1000);
    try {
      assertRefused(file, "--limit maxUnpackedBytes=");
    } finally {
      Limit.UNPACKED_BYTES.set(usual);
    }
  }

  @Test
  void countsTheHeapThatShortStringsTake() throws IOException {
    int count = 8 << 20;
    Path file = folder.resolve("x.npy.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(NpyHeader.encode("|S1", Shape.of(count)));
      out.write("a".repeat(count).getBytes(ISO_8859_1));
    }
    assertRefused(file, "--limit maxUnpackedBytes=");
  }

  @ParameterizedTest
  @CsvSource({"2000000000, --limit maxUnpackedBytes=", "100, larger than the 100 bytes"})
  void holdsAnArchiveToTheSizeThatItStates(int stated, String cause) throws IOException {
    Path file = folder.resolve("x.npz");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("x.npy"));
      Npy.encode(ZEROS).writeTo(zip);
    }
    byte[] bytes = Files.readAllBytes(file);
    int entry = new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2");
    ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).putInt(entry + 24, stated);
    assertRefused(Files.write(file, bytes), cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.npy", "x.npz", "x.safetensors", "x.idx"})
  void refusesAHighRank(String name) {
    TensorFiles.write(Map.of("x", ofRank(65)), folder.resolve(name));
    assertRefused(folder.resolve(name), "--limit maxRank=");
  }

  @Test
  void refusesAHighRankInACheckpointAsBadInput() {
    Path file = folder.resolve("x.benday");
    Checkpoint.of(Map.of("x", ofRank(65)), Map.of()).write(file);
    assertThatThrownBy(() -> Checkpoint.read(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("x.benday", "maxRank");
  }

  private static Tensor ofRank(int rank) {
    long[] ones = new long[rank];
    Arrays.fill(ones, 1);
    return Tensor.of(new float[1], ones);
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> TensorFiles.read(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(file.getFileName().toString(), cause);
  }
}
