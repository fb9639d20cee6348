package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ends a real process in mid-run. Wherever the signal lands, resuming must give the same bits. */
class SignalsIT {
  /** Far more epochs than can pass before a signal arrives. */
  private static final int ENDLESS = 100_000_000;

  private final Path folder;
  private final NoisyRun run;

  SignalsIT(@TempDir Path folder) {
    this.folder = folder;
    run = new NoisyRun(folder);
  }

  /** Signals as soon as an epoch has ended. */
  private Outcome signal(Consumer<ProcessHandle> signal, Object... flags) throws Exception {
    Process process = new Shell(folder).start(run.arguments("broken.onnx", flags));
    try (BufferedReader err = process.errorReader(UTF_8)) {
      assertThat(err.lines().filter(line -> line.startsWith("epoch ")).findFirst()).isPresent();
      signal.accept(process.toHandle());
      String rest = err.lines().collect(Collectors.joining("\n"));
      return new Outcome(process.waitFor(), "", rest);
    } finally {
      process.destroyForcibly();
    }
  }

  private void resumesToTheSameBits(Path checkpoints) throws Exception {
    Outcome tooFew = benday(run.arguments("broken.onnx", "--checkpoint", checkpoints, "--resume"));
    Matcher reached = Pattern.compile("resuming .*epoch (\\d+)").matcher(tooFew.err());
    assertThat(reached.find()).as(tooFew.err()).isTrue();
    int epochs = Integer.parseInt(reached.group(1)) + 2;

    // This JVM may lack the vector loops, whose last bits differ from the scalar ones'.
    Object[] resume = {"--checkpoint", checkpoints, "--resume", "--epochs", epochs};
    new Shell(folder).benday(run.arguments("broken.onnx", resume)).succeeds();
    new Shell(folder).benday(run.arguments("unbroken.onnx", "--epochs", epochs)).succeeds();

    assertThat(folder.resolve("broken.onnx"))
        .hasSameBinaryContentAs(folder.resolve("unbroken.onnx"));
  }

  @Test
  void aKilledRunResumes() throws Exception {
    Object[] flags = {
      "--epochs", ENDLESS, "--checkpoint", run.checkpoints(), "--checkpoint-every", 1
    };

    signal(ProcessHandle::destroyForcibly, flags).exitsWith(128 + 9);

    resumesToTheSameBits(run.checkpoints());
  }

  @Test
  void aTerminatedRunLeavesACheckpointBesideItsOutputEvenUnderFelix() throws Exception {
    Outcome outcome = signal(ProcessHandle::destroy, "--epochs", ENDLESS, "--host", "felix");

    assertThat(outcome.exitsWith(128 + 15).err()).contains("broken.onnx.checkpoints --resume");
    assertThat(folder.resolve("broken.onnx")).doesNotExist();
    resumesToTheSameBits(folder.resolve("broken.onnx.checkpoints"));
  }
}
