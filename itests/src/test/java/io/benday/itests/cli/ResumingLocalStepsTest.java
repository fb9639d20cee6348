package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.cli.ClusterTool;
import io.benday.cli.command.Cluster;
import io.benday.data.Checkpoint;
import io.benday.data.CheckpointFolder;
import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.TrainingSession;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With local steps, the weights depend on the number of tasks, so a checkpoint holds that. */
class ResumingLocalStepsTest {
  private static final String STORED_NAME = "train.setting.the number of tasks (--replicas)";

  /** Stands in for Spark, and leaves the weights alone. */
  private record IdleCluster(int parallelism) implements Cluster {
    @Override
    public Map<String, Datum> run(
        InferenceSession driver, Model model, Choices choices, Map<String, Datum> inputs) {
      throw new UnsupportedOperationException();
    }

    @Override
    public ToDoubleFunction<Map<String, Tensor>> stepper(
        TrainingSession driver, Model model, Opener opener, int tasks, int localSteps) {
      return _ -> 1;
    }

    @Override
    public void close() {}
  }

  private final NoisyRun run;

  ResumingLocalStepsTest(@TempDir Path folder) {
    run = new NoisyRun(folder);
  }

  private Outcome train(int taskSlots, String flags) {
    Object[] common =
        run.arguments("out.onnx", "--spark", "idle", "--resume", "--checkpoint", run.checkpoints());
    String[] words =
        Stream.concat(Stream.of(common), Stream.of(flags.split(" ", -1)))
            .map(String::valueOf)
            .toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        ClusterTool.run(
            (_, _) -> new IdleCluster(taskSlots),
            List.of(),
            new PrintWriter(out),
            new PrintWriter(err),
            words);
    return new Outcome(status, out.toString(), err.toString());
  }

  @Test
  void anotherNumberOfTasksIsAnotherRun() {
    train(2, "--local-steps 2").succeeds();

    train(4, "--local-steps 2 --epochs 2").isRefused("tasks (--replicas) was 2, and is now 4");
    train(2, "--local-steps 2 --epochs 2 --replicas 1").isRefused("was 2, and is now 1");
    assertThat(train(4, "--local-steps 2 --epochs 2 --replicas 2").succeeds().err())
        .contains("resuming")
        .doesNotContain("tasks");
    assertThat(train(4, "--local-steps 2 --epochs 3 --accept-changes").succeeds().err())
        .contains("was 2, and is now 4");
  }

  @Test
  void withoutLocalStepsTheTasksMayChange() {
    train(2, "--epochs 1").succeeds();

    assertThat(train(4, "--epochs 2").succeeds().err())
        .contains("resuming")
        .doesNotContain("tasks");
  }

  @Test
  void aCheckpointWithoutTheNumberResumesWithANote() {
    train(2, "--local-steps 2").succeeds();
    try (CheckpointFolder folder = CheckpointFolder.open(run.checkpoints())) {
      Checkpoint latest = folder.latest(_ -> {}).orElseThrow();
      Map<String, String> properties = new HashMap<>(latest.properties());
      assertThat(properties.remove(STORED_NAME)).isEqualTo("2");
      folder.write(Checkpoint.of(latest.tensors(), properties));
    }

    assertThat(train(4, "--local-steps 2 --epochs 2").succeeds().err())
        .contains("does not record the number of tasks (--replicas), which is now 4", "resuming");
  }
}
