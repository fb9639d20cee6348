package io.benday.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdxTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          00000802 00000001 00000002 01ff    | uint8[1,2] {1, 255}
          00000901 00000002 01ff             | int8[2] {1, -1}
          00000b01 00000002 0102 fffe        | int16[2] {258, -2}
          00000c01 00000001 00010203         | int32[1] {66051}
          00000d01 00000001 3fc00000         | float32[1] {1.5}
          00000e00 c004000000000000          | float64[] {-2.5}
          00000802 00000000 0000001c         | uint8[0,28] {}
          """)
  void readsAndWritesEveryElementType(String hex, String expected) throws IOException {
    Path file = file("x.idx", hex);
    Tensor tensor = TensorFiles.readOne(file);
    assertThat(tensor).hasToString(expected);
    TensorFiles.write(Map.of("x", tensor), folder.resolve("copy.idx"));
    assertThat(folder.resolve("copy.idx")).hasSameBinaryContentAs(file);
  }

  @ParameterizedTest
  @CsvSource({
    "train-labels-idx1-ubyte, train-labels",
    "t10k-labels.idx1-ubyte, t10k-labels",
    "unpacked-idx1-ubyte.gz, unpacked",
    "labels.IDX, labels",
    "labels, labels"
  })
  void isKnownByNameOrContent(String name, String tensorName) throws IOException {
    assertThat(TensorFiles.read(file(name, "00000801 00000001 07"))).containsOnlyKeys(tensorName);
  }

  @ParameterizedTest
  @CsvSource({
    "000008, inside the IDX header",
    "00000803 00000001, inside the IDX header",
    "00000b01 00000002 0102, 'truncated: int16[2] needs 4 bytes, but it holds 2'",
    "00000801 00000001 0102, damaged",
    "00000e03 ffffffff ffffffff ffffffff, truncated",
    "00000a01 00000001 01, not an IDX file",
    "3c68746d6c3e, not an IDX file"
  })
  void saysWhyAFileIsRefused(String hex, String cause) throws IOException {
    Path file = file("bad-idx1-ubyte", hex);
    assertThatThrownBy(() -> TensorFiles.read(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("bad-idx1-ubyte", cause);
  }

  @Test
  void refusesATypeThatItLacks() {
    Map<String, Tensor> longs = Map.of("x", Tensor.of(new long[] {1}));
    assertThatThrownBy(() -> TensorFiles.write(longs, folder.resolve("x.idx")))
        .hasMessageContaining("IDX cannot hold int64[1]");
  }

  private Path file(String name, String hex) throws IOException {
    return Files.write(folder.resolve(name), HexFormat.of().parseHex(hex.replace(" ", "")));
  }
}
