package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.data.TensorFiles;
import io.benday.itests.DenseStack;
import io.benday.onnx.Onnx;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trains 48 MiB of weights with Adam, whose state and gradients take three times as much. */
class SmallHeapIT {
  private static final DenseStack STACK = new DenseStack(48, 512);
  private static final String OFF_CHIP = "optimizerStateTensorLocationSettings=OffChip";

  @TempDir Path folder;

  private Outcome train(int epochs, Object... more) throws IOException, InterruptedException {
    String command =
        "train model.onnx --data data.npz --label t --loss mse --optimizer adam --batch-size 2"
            + " --checkpoint kept --resume --output trained.onnx --epochs "
            + epochs;
    return new Shell(folder)
        .with("BENDAY_JAVA_OPTS", "-Xmx170m")
        .benday(Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(more)).toArray());
  }

  @Test
  void remoteAdamStateLetsAModelTrainAndResumeInAHeapThatIsTooSmallOtherwise() throws Exception {
    Onnx.write(STACK.model(), folder.resolve("model.onnx"));
    TensorFiles.write(STACK.batch(0, 4), folder.resolve("data.npz"));

    Outcome onChip = train(1);
    assertThat(onChip.status()).isNotZero();
    assertThat(onChip.err()).contains("out of memory", "it needs at least");

    Outcome first = train(1, "--set", OFF_CHIP, "--set", "remoteBufferFolder=buffers");
    assertThat(first.status()).as(first.err()).isZero();
    assertThat(folder.resolve("trained.onnx")).exists();
    assertThat(folder.resolve("buffers")).isEmptyDirectory();

    Outcome resumed = train(2, "--set", OFF_CHIP);
    assertThat(resumed.status()).as(resumed.err()).isZero();
    assertThat(resumed.err()).contains("resuming");
  }
}
