package io.benday.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private static byte[] version1() throws IOException {
    try (InputStream in =
        CheckpointTest.class.getResourceAsStream("/checkpoints/version1.benday")) {
      return in.readAllBytes();
    }
  }

  private static byte[] version2() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(version1()).order(LITTLE_ENDIAN).putInt(8, 2);
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.array(), 0, bytes.limit() - 8);
    return bytes.putLong(bytes.limit() - 8, checksum.getValue()).array();
  }

  private Checkpoint read(byte[] bytes) throws IOException {
    return Checkpoint.read(Files.write(folder.resolve("one.benday"), bytes));
  }

  private static Checkpoint numbered(int number) {
    return Checkpoint.of(Map.of("w", Tensor.of(new float[] {number})), Map.of("n", "" + number));
  }

  private Path file(int number) {
    return folder.resolve("checkpoint-00000" + number + ".benday");
  }

  private void writeThree() {
    try (CheckpointFolder checkpoints = CheckpointFolder.open(folder)) {
      List.of(1, 2, 3).forEach(number -> checkpoints.write(numbered(number)));
    }
  }

  @Test
  void readsVersion1() throws IOException {
    Checkpoint checkpoint = read(version1());

    assertThat(checkpoint.properties()).isEqualTo(Map.of("epoch", "3", "note", "größer"));
    assertThat(checkpoint.tensors().get("w").toFloatArray()).containsExactly(1, -2, 0.5f, 4);
    assertThat(checkpoint.tensors().get("step").getLong(0)).isEqualTo(42);
  }

  @Test
  void writesTheDocumentedLayout() throws IOException {
    read(version1()).write(file(1));

    assertThat(file(1)).hasBinaryContent(version1());
  }

  @Test
  void refusesEveryCutAndEveryChangedByte() throws IOException {
    for (int at = 0; at < version1().length; at++) {
      byte[] cut = Arrays.copyOf(version1(), at);
      byte[] changed = version1();
      changed[at] ^= 1;

      assertThatThrownBy(() -> read(cut)).hasMessageContainingAll("one.benday", "cut short");
      assertThatThrownBy(() -> read(changed))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining(at < 8 ? "not a Benday checkpoint" : "damaged");
    }
  }

  @Test
  void aNewerVersionIsNotTakenForDamage() throws IOException {
    writeThree();
    Files.write(file(3), version2());

    try (CheckpointFolder checkpoints = CheckpointFolder.open(folder)) {
      assertThatThrownBy(() -> checkpoints.latest(warnings::add))
          .hasMessageContainingAll("version 2", "newer Benday");
    }
  }

  @Test
  void keepsTheLastTwoAndAllThatIsNotItsOwn() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.tmp"), "mine");
    writeThree();
    assertThat(file(1)).doesNotExist();
    Files.writeString(file(1), "mine too");
    Path leftover = Files.writeString(folder.resolve(".benday-checkpoints/.benday-1f.tmp"), "BEN");

    try (CheckpointFolder checkpoints = CheckpointFolder.open(folder)) {
      assertThat(checkpoints.latest(warnings::add).orElseThrow().properties()).containsValue("3");
      assertThat(checkpoints.write(numbered(4))).isEqualTo(file(4));
    }

    assertThat(warnings).isEmpty();
    assertThat(List.of(notes, file(1), file(3), file(4))).allMatch(Files::exists);
    assertThat(List.of(leftover, file(2))).noneMatch(Files::exists);
  }

  @Test
  void fallsBackToThePreviousOneAndKeepsThat() throws IOException {
    writeThree();
    Files.writeString(file(3), "BENDAY");

    try (CheckpointFolder checkpoints = CheckpointFolder.open(folder)) {
      assertThat(checkpoints.latest(warnings::add).orElseThrow().properties()).containsValue("2");
      checkpoints.write(numbered(4));
    }

    assertThat(warnings).singleElement().asString().contains("checkpoint-000003", "damaged");
    assertThat(file(2)).exists();
    assertThat(file(3)).doesNotExist();
  }

  @Test
  void doesNotStartAfreshWhenAllAreDamaged() throws IOException {
    Files.writeString(file(1), "BENDAY");

    try (CheckpointFolder checkpoints = CheckpointFolder.open(folder)) {
      assertThatThrownBy(() -> checkpoints.latest(warnings::add))
          .hasMessageContaining("every checkpoint");
    }
  }

  @Test
  void guardsAnotherRunsCheckpoints() {
    writeThree();

    try (CheckpointFolder checkpoints = CheckpointFolder.open(folder)) {
      assertThatThrownBy(() -> checkpoints.write(numbered(4))).hasMessageContaining("earlier run");
      assertThatThrownBy(() -> CheckpointFolder.open(folder)).hasMessageContaining("another run");
    }
  }
}
