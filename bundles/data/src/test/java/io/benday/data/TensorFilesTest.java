package io.benday.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TensorFilesTest {
  private static final Path PEER = Path.of("src/test/resources/peer");
  private static final Tensor GRID = Tensor.of(new float[] {0, 1, 2, 3, 4, 5}, 2, 3);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"types.npz", "zip64.npz", "types.safetensors"})
  void readsEveryElementType(String file) {
    Map<String, Tensor> tensors = TensorFiles.read(PEER.resolve(file));
    assertThat(tensors).hasSize(12);
    tensors.forEach(
        (name, tensor) -> {
          assertThat(tensor.dataType()).hasToString(name);
          assertThat(tensor.contentEquals(GRID.cast(tensor.dataType()))).as(name).isTrue();
        });
  }

  @Test
  void readsEveryLayout() {
    Map<String, Tensor> tensors = TensorFiles.read(PEER.resolve("layouts.npz"));
    assertThat(tensors.keySet())
        .containsExactly("fortran", "big", "scalar", "empty", "text", "bytes");
    assertThat(tensors.get("fortran").toLongArray()).hasSize(12).isSorted();
    assertThat(tensors.get("big")).hasToString("float64[2] {1.5, -2.0}");
    assertThat(tensors.get("scalar")).hasToString("float32[] {7.0}");
    assertThat(tensors.get("empty")).hasToString("float32[0,3] {}");
    assertThat(tensors.get("text")).hasToString("string[3] {é😀, , abc}");
    assertThat(tensors.get("bytes")).hasToString("string[2] {ab, c}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"version1", "version2", "version3"})
  void namesAnArrayForItsFile(String name) {
    assertThat(TensorFiles.read(PEER.resolve(name + ".npy")).get(name).contentEquals(GRID))
        .isTrue();
  }

  @Test
  void writesTheSameNpyBytesAsNumPy() {
    Path file = folder.resolve("grid.npy");
    TensorFiles.write(Map.of("grid", GRID), file);
    assertThat(file).hasSameBinaryContentAs(PEER.resolve("version1.npy"));
  }

  @ParameterizedTest
  @CsvSource({"types.npz, out.NPZ", "layouts.npz, out.npz", "types.npz, out.safetensors"})
  void whatIsWrittenComesBackInOrder(String source, String target) {
    Map<String, Tensor> tensors = TensorFiles.read(PEER.resolve(source));
    TensorFiles.write(tensors, folder.resolve(target));
    Map<String, Tensor> back = TensorFiles.read(folder.resolve(target));
    assertThat(back.keySet()).containsExactlyElementsOf(tensors.keySet());
    back.forEach((name, t) -> assertThat(t.contentEquals(tensors.get(name))).as(name).isTrue());
  }

  @ParameterizedTest
  @CsvSource({"x.npy, FLOAT32", "x.safetensors, BFLOAT16"})
  void mapsLargeFilesAndKeepsBfloat16Values(String name, DataType stored) {
    Tensor tensor = Tensor.filled(TensorType.of(DataType.BFLOAT16, 600_000), 1.5);
    TensorFiles.write(Map.of("x", tensor), folder.resolve(name));
    Tensor back = TensorFiles.read(folder.resolve(name)).get("x");
    assertThat(back.bytes().isMapped()).isTrue();
    assertThat(back.contentEquals(tensor.cast(stored))).isTrue();
  }

  @Test
  void writesCsvWithALineForEachRow() {
    Path file = folder.resolve("x.csv");
    TensorFiles.write(Map.of("x", Tensor.of(new double[] {0.1, -2, 1e-9, 4}, 2, 1, 2)), file);
    assertThat(file).hasContent("0.1,-2.0\n1.0E-9,4.0\n");
    assertThat(TensorFiles.read(file).get("x"))
        .hasToString("float64[2,2] {0.1, -2.0, 1.0E-9, 4.0}");
  }

  @ParameterizedTest
  @CsvSource({
    "pickled.npy, pickled",
    "structured.npy, structured",
    "complex.npy, <c16",
    "make.py, must end in .npy",
    "gone.npz, no such file"
  })
  void saysWhyAFileIsRefused(String file, String cause) {
    assertThatThrownBy(() -> TensorFiles.read(PEER.resolve(file)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(file, cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"version1.npy", "layouts.npz", "types.safetensors"})
  void noticesEveryCut(String name) throws IOException {
    byte[] whole = Files.readAllBytes(PEER.resolve(name));
    for (int length = 6; length < whole.length; length++) {
      Path cut = newFile(name, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> TensorFiles.read(cut), "cut at %d", length)
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll(name, "truncated");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"version2.npy", "types.npz", "zip64.npz", "types.safetensors"})
  void damageGivesTensorsOrATypedError(String name) throws IOException {
    byte[] whole = Files.readAllBytes(PEER.resolve(name));
    Random random = new Random(1);
    for (int trial = 0; trial < 500; trial++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      Path file = newFile(name, damaged);
      Throwable failure = catchThrowable(() -> TensorFiles.read(file));
      if (failure != null) {
        assertThat(failure).isInstanceOf(InvalidInputException.class);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.npy", "x.npz", "x.safetensors", "x.csv", "x.idx"})
  void everyFormatMayBeGzipped(String name) throws IOException {
    Path zipped = folder.resolve(name + ".gz");
    TensorFiles.write(Map.of("x", GRID), folder.resolve(name));
    TensorFiles.write(Map.of("x", GRID), zipped);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(zipped))) {
      assertThat(folder.resolve(name)).hasBinaryContent(in.readAllBytes());
    }
    assertThat(TensorFiles.read(zipped).get("x").toFloatArray()).isEqualTo(GRID.toFloatArray());
  }

  @Test
  void noticesACutOrDamagedGzipFile() throws IOException {
    TensorFiles.write(Map.of("x", GRID), folder.resolve("x.npy.gz"));
    byte[] whole = Files.readAllBytes(folder.resolve("x.npy.gz"));
    for (int length = 3; length < whole.length; length++) {
      Path cut = newFile("cut.npy.gz", Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> TensorFiles.read(cut)).hasMessageContaining("truncated");
    }
    whole[whole.length - 6] ^= 1;
    Path damaged = newFile("bad.npy.gz", whole);
    assertThatThrownBy(() -> TensorFiles.read(damaged))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("bad.npy.gz", "damaged");
  }

  @Test
  void refusesWhatAFormatCannotHold() {
    assertThatThrownBy(
            () -> TensorFiles.write(Map.of("a", GRID, "b", GRID), folder.resolve("x.npy")))
        .hasMessageContainingAll("x.npy", "one tensor", ".npz");
    Map<String, Tensor> words = Map.of("words", Tensor.of(new String[] {"a"}));
    assertThatThrownBy(() -> TensorFiles.write(words, folder.resolve("x.safetensors")))
        .hasMessageContainingAll("'words'", "string");
    assertThat(folder).isEmptyDirectory();
  }

  /** Overwriting would make some file systems sync each time. */
  private Path newFile(String name, byte[] bytes) throws IOException {
    Files.deleteIfExists(folder.resolve(name));
    return Files.write(folder.resolve(name), bytes);
  }
}
