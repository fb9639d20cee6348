package io.benday.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.RunFailedException;
import io.benday.plugin.Options;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteMemoryTest {
  private static RemoteMemory in(Path folder) {
    return new RemoteMemory(Options.NONE.with("remoteBufferFolder", folder.toString()));
  }

  private static Tensor number(float value) {
    return Tensor.of(new float[] {value});
  }

  private static double load(RemoteMemory memory, long entry) {
    Tensor into = number(-1);
    memory.load(0, entry, into);
    return into.getDouble(0);
  }

  @Test
  void undoneStoresAreSeenWithinTheWorkAlone(@TempDir Path folder) {
    RemoteMemory memory = in(folder);
    memory.store(0, 0, number(1));
    double within =
        memory.leavingNoTrace(
            () -> {
              memory.store(0, 0, number(2));
              memory.declare(0, 3);
              memory.store(0, 2, number(3));
              memory.store(0, 0, number(4));
              return load(memory, 0) + load(memory, 2);
            });

    assertThat(within).isEqualTo(7);
    assertThat(load(memory, 0)).isEqualTo(1);
    assertThat(load(memory, 2)).isZero();
  }

  @Test
  void dataLiesOffTheHeapAndLeavesNoFile(@TempDir Path folder) {
    Tensor kept = in(folder).findOrPut("w", number(5));

    assertThat(kept.bytes().isMapped()).isTrue();
    assertThat(kept.getDouble(0)).isEqualTo(5);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFolderThatCannotBeUsedIsNamed(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    assertThatThrownBy(() -> in(file).store(0, 0, number(1)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("is not a folder", "remoteBufferFolder");
  }
}
