package io.benday.itests.plugins;

import static io.benday.itests.plugins.Suspects.blames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.RunFailedException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.pass.Outcome;
import io.benday.pass.Phase;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each method that Benday calls on an extension throws all kinds of things, or returns null. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThrowingExtensionsTest {
  /** y = w x, through ops that change nothing. */
  private static final Model MODEL =
      Model.of(
          GraphText.parse(
              """
              input x: float32[batch,1]
              constant w: float32[1] = [3]
              constant mean: float32[1] = [8]
              a = Mul(x, w)
              b = com.example::Fast(a)
              c = com.example::Plain(b)
              d = com.example::Viewed(c)
              e = com.example::Assembled(d)
              f = com.example::Composite(e)
              g = com.example::Drawn(f)
              y = com.example::Moving(g, mean)
              output y
              """));

  private static final Model BYSTANDER =
      Model.of(GraphText.parse("input x: float32[1]\ny = Neg(x)\noutput y"));

  /** The methods that return nothing, or a primitive. */
  private static final Set<String> NEVER_NULL =
      Set.of("cpu.routine", "cpu.caller", "cpu.worker", "run", "writeBack");

  private final Trap trap = new Trap();
  private final Benday benday =
      Benday.of(
          Suspects.with(
              Map.of(
                  "ops", TrappedOps.all(trap),
                  "cpu", List.of(new TrappedKernels.OnCpu(trap)),
                  "tiles", List.of(new TrappedKernels.OnTiles(trap)),
                  "pattern",
                      List.of(new TrappedPasses.Rewriter(trap, (_, _) -> Outcome.declined("no"))),
                  "transform",
                      List.of(
                          new TrappedPasses.Editor(
                              "Idle", trap, Phase.SIMPLIFY, Set.of(), Objects::requireNonNull)),
                  "device", List.of(new TrappedDevice(trap, UnaryOperator.identity())))));

  private static SessionOptions on(String device) {
    return SessionOptions.defaults().withDevice(device).withThreads(2).with("tilesPerIpu", "4");
  }

  private TrainingSession training(String device) {
    return benday.training(MODEL, Loss.mse("t"), Optimizer.sgd(0.125), on(device));
  }

  /** With x = 1 and t = 0 in every row, a step takes w to w - 2 w / 8. */
  private static Map<String, Tensor> batch(int rows) {
    TensorType column = TensorType.of(DataType.FLOAT32, rows, 1);
    return Map.of("x", Tensor.filled(column, 1), "t", Tensor.zeros(column));
  }

  private void failsEachWay(String method, String bundle, ThrowingCallable work) {
    for (Supplier<Throwable> failure : Trap.FAILURES) {
      trap.set(method, failure);
      assertThat(blames(bundle, work))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContaining("boom");
    }
    if (!NEVER_NULL.contains(method)) {
      trap.setToReturnNull(method);
      assertThat(blames(bundle, work)).isInstanceOf(RunFailedException.class);
    }
  }

  @ParameterizedTest(name = "{0} on {2}")
  @CsvSource(
      textBlock =
          """
          infer, ops, cpu
          hasSideEffects, ops, cpu
          fold, ops, cpu
          draw, ops, cpu
          isRunningState, ops, cpu
          isDifferentiable, ops, cpu
          differentiate, ops, cpu
          decompose, ops, cpu
          inPlaceForms, ops, cpu
          elementMap, ops, cpu
          elementMap, ops, ipu-sim
          placements, ops, reference
          isElementwise, ops, ipu-sim
          evaluate, ops, cpu
          evaluate, ops, ipu-sim
          evaluate, ops, reference
          evaluate, ops, trapped
          level, pattern, cpu
          root, pattern, cpu
          rewrite, pattern, cpu
          phases, transform, cpu
          follows, transform, cpu
          apply, transform, cpu
          cpu.isWrittenFor, cpu, cpu
          cpu.accepts, cpu, cpu
          cpu.mayOverwrite, cpu, cpu
          cpu.prepare, cpu, cpu
          cpu.routine, cpu, cpu
          cpu.caller, cpu, cpu
          cpu.worker, cpu, cpu
          tile.accepts, tiles, ipu-sim
          tile.createsInput, tiles, ipu-sim
          tile.creatorPriority, tiles, ipu-sim
          tile.createInput, tiles, ipu-sim
          tile.grow, tiles, ipu-sim
          vertex.kind, tiles, ipu-sim
          vertex.cycles, tiles, ipu-sim
          vertex.compute, tiles, ipu-sim
          hasKernel, device, trapped
          lower, device, trapped
          runsOnHost, device, trapped
          run, device, trapped
          """)
  void aFailedStepNamesTheBundleAndChangesNothing(String method, String bundle, String device) {
    try (TrainingSession session = training(device);
        InferenceSession other = benday.inference(BYSTANDER, on("reference"))) {
      session.step(batch(1));
      other.run(new float[] {1}, 1);

      failsEachWay(method, bundle, () -> session.step(batch(2)));
      assertThat(other.run(new float[] {2}, 1).floats()).containsExactly(-2);
      trap.release();

      assertThat(session.stepCount()).isEqualTo(1);
      assertThat(session.step(batch(2)).loss()).isCloseTo(2.25 * 2.25, within(1e-6));
      assertThat(session.weights().get("w").toFloatArray()).containsExactly(3 * 0.75f * 0.75f);
      assertThat(session.state().get("mean").toFloatArray()).containsExactly(2);
    }
  }

  @ParameterizedTest(name = "{0} on {2}")
  @CsvSource({
    "infer, ops, cpu",
    "nextState, ops, cpu",
    "forInference, ops, cpu",
    "cpu.ops, cpu, cpu",
    "tile.ops, tiles, ipu-sim",
    "open, device, trapped"
  })
  void aSessionThatCannotOpenNamesTheBundle(String method, String bundle, String device) {
    failsEachWay(method, bundle, () -> training(device).close());
    trap.release();

    try (TrainingSession session = training(device)) {
      assertThat(session.step(batch(1)).loss()).isEqualTo(9);
    }
  }

  @Test
  void readingWhatWasTrainedNamesTheBundle() {
    try (TrainingSession session = training("trapped")) {
      session.step(batch(1));

      failsEachWay("writeBack", "device", session::weights);

      trap.release();

      assertThat(session.weights().get("w").toFloatArray()).containsExactly(2.25f);
    }
  }
}
