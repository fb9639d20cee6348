package io.benday.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data that is too large to be kept on the heap. */
class LargeFilesTest {
  private static final int ROWS = 400_003;
  private static final Tensor COUNTING = Tensor.of(IntStream.range(0, 3 * ROWS).toArray(), ROWS, 3);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"x.npz", "x.npy.gz", "x.idx", "x.csv"})
  void staysOffTheHeap(String name) {
    TensorFiles.write(Map.of("x", COUNTING), folder.resolve(name));
    Tensor back = TensorFiles.readOne(folder.resolve(name));
    assertThat(back.bytes().isMapped()).isTrue();
    assertThat(back.cast(DataType.INT32).contentEquals(COUNTING)).isTrue();
  }

  @Test
  void columnMajorOrderIsUndoneBlockByBlock() throws IOException {
    Path file = folder.resolve("x.npy");
    TensorFiles.write(Map.of("x", COUNTING), file);
    Files.writeString(
        file, Files.readString(file, ISO_8859_1).replace("False", "True "), ISO_8859_1);
    Tensor back = TensorFiles.readOne(file);
    assertThat(back.bytes().isMapped()).isTrue();
    assertThat(IntStream.range(0, 3 * ROWS).filter(i -> back.getLong(i) != i % 3 * ROWS + i / 3))
        .isEmpty();
  }
}
