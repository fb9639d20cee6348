package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.InvalidInputException;
import io.benday.error.NonFiniteLossException;
import io.benday.error.RunCancelledException;
import io.benday.internal.compiler.Placement;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.session.AnchorReturnType;
import io.benday.session.Benday;
import io.benday.session.DataFlow;
import io.benday.session.InferenceSession;
import io.benday.session.Ir;
import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PipelinedSessionTest {
  private static final Benday BENDAY = Benday.onClassPath();
  private static final Loss LOSS = Loss.tensor("loss");
  private static final SessionOptions PIPELINED =
      SessionOptions.defaults().with("virtualGraphMode", "Manual").with("enablePipelining", "true");

  /** The loss is v (w x), with a weight on each IPU. */
  private static final Model PRODUCT =
      Model.of(
          GraphText.parse(
              """
              input x: float32[1]
              constant w: float32[1] = [0.5]
              constant v: float32[1] = [2]
              a = Mul(x, w) @ipu=0
              loss = Mul(a, v) @ipu=1
              output loss
              """));

  private static SessionOptions batches(int count) {
    return PIPELINED.withDataFlow(DataFlow.batchesPerStep(count));
  }

  private static Map<String, Tensor> column(float... x) {
    return Map.of("x", Tensor.of(x, x.length, 1));
  }

  /** Stage 0 reads w, stage 1 reads and updates v, and stage 2 updates w, one cycle apart. */
  @Test
  void withoutAccumulationWeightsChangeWhileBatchesAreInFlight() {
    float[] x = {1, 2, -1, 3, 0.5f};
    double w = 0.5;
    double v = 2;
    double[] a = new double[x.length];
    double[] gradientOfA = new double[x.length];
    double[] losses = new double[x.length];
    for (int cycle = 0; cycle < x.length + 2; cycle++) {
      if (cycle < x.length) {
        a[cycle] = x[cycle] * w;
      }
      int second = cycle - 1;
      if (second >= 0 && second < x.length) {
        losses[second] = a[second] * v;
        gradientOfA[second] = v;
        v -= 0.1 * Math.pow(0.5, second) * a[second];
      }
      int third = cycle - 2;
      if (third >= 0) {
        w -= 0.1 * Math.pow(0.5, third) * gradientOfA[third] * x[third];
      }
    }
    Optimizer halving = Optimizer.sgd(0.1).withSchedule(LearningRateSchedule.exponential(0.5));
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      try (TrainingSession session =
          BENDAY.training(PRODUCT, LOSS, halving, batches(x.length).withDevice(device))) {
        assertThat(session.step(column(x)).tensor("loss").toDoubleArray())
            .containsExactly(losses, within(1e-5));
        assertThat(session.weights().get("w").getDouble(0)).isCloseTo(w, within(1e-5));
        assertThat(session.weights().get("v").getDouble(0)).isCloseTo(v, within(1e-5));
      }
    }
  }

  @Test
  void theUpdateAfterTheFlushRunsWhereEachWeightIs() {
    for (String location : List.of("OnChip", "OffChip:1")) {
      SessionOptions options =
          PIPELINED.withAccumulation(3).with("weightTensorLocationSettings", location);
      Ir ir = BENDAY.prepare(PRODUCT, LOSS, Optimizer.sgd(0.1), options);

      Ir update = ir.update().orElseThrow();
      assertThat(update.schedule()).allMatch(node -> node.settings().ipu().isPresent());
      assertThat(Placement.variableIpus(update.graph())).isEqualTo(Map.of("w", 0, "v", 1));
      try (TrainingSession session = TrainingSession.fromIr(ir)) {
        session.step(column(1, 2, 3));
        assertThat(session.weights().get("w").getDouble(0)).isCloseTo(0.1, within(1e-6));
        assertThat(session.weights().get("v").getDouble(0)).isCloseTo(1.9, within(1e-6));
      }
    }
  }

  @Test
  void aStepThatFailsInFlightChangesNothing() {
    for (SessionOptions options : List.of(batches(4), PIPELINED.withAccumulation(4))) {
      SessionOptions stopping = options.withStopOnNonFiniteLoss(true);
      try (TrainingSession failed = BENDAY.training(PRODUCT, LOSS, Optimizer.adam(0.1), stopping);
          TrainingSession fresh = BENDAY.training(PRODUCT, LOSS, Optimizer.adam(0.1), stopping)) {
        assertThatThrownBy(() -> failed.step(column(1, 2, 3, Float.NaN)))
            .isInstanceOf(NonFiniteLossException.class);
        assertThatThrownBy(() -> failed.step(column(1, 2, 3, 4), Duration.ZERO))
            .isInstanceOf(RunCancelledException.class);
        failed.step(column(1, 2, 3, 4));
        fresh.step(column(1, 2, 3, 4));
        Map<String, Tensor> state = failed.state();
        fresh
            .state()
            .forEach((name, data) -> assertThat(state.get(name).contentEquals(data)).isTrue());
      }
    }
  }

  @Test
  void evaluationRunsAloneAndAnchorsComeFromEachMicroBatch() {
    DataFlow flow =
        DataFlow.batchesPerStep(1)
            .withAnchor("a", AnchorReturnType.ALL)
            .withAnchor(DataFlow.gradientOf("w"), AnchorReturnType.ALL);
    SessionOptions options = PIPELINED.withAccumulation(3).withDataFlow(flow);
    try (TrainingSession session =
        BENDAY.training(PRODUCT, LOSS, Optimizer.sgd(0.1).withLossScale(8), options)) {
      assertThat(session.evaluate(Map.of("x", Tensor.of(new float[] {5}))).loss()).isEqualTo(5);
      Outputs outputs = session.step(column(1, 2, 3));
      assertThat(outputs.floats("a")).containsExactly(0.5f, 1, 1.5f);
      assertThat(outputs.floats(DataFlow.gradientOf("w"))).containsExactly(2, 4, 6);
    }
  }

  @Test
  void threadsShareAPipelinedSession() {
    try (InferenceSession session = BENDAY.inference(PRODUCT, batches(3))) {
      IntStream.range(0, 200)
          .parallel()
          .forEach(
              i -> assertThat(session.run(column(i, 1, -i)).floats()).containsExactly(i, 1, -i));
    }
  }

  @Test
  void aStageThatRewritesEmptyIsNoFault() {
    Model model =
        Model.of(
            GraphText.parse(
                """
                input x: float32[1]
                passed = Identity(x) @ipu=0
                a = Neg(x) @ipu=0
                b = Identity(a) @ipu=1
                y = Mul(b, passed) @ipu=2
                output y
                """));
    try (InferenceSession session = BENDAY.inference(model, batches(3))) {
      assertThat(session.run(column(1, 2, 3)).floats()).containsExactly(-1, -4, -9);
    }
  }

  @Test
  void aPipelineNeedsAMicroBatchForEachStage() {
    assertThatThrownBy(() -> BENDAY.prepare(PRODUCT, batches(1)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("2 stages", "batchesPerStep, is 1");
    assertThatThrownBy(
            () -> BENDAY.prepare(PRODUCT, LOSS, Optimizer.sgd(1), batches(9).withAccumulation(2)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("3 stages", "accumulationFactor, is 2");
  }

  @Test
  void clippingAcrossIpusNeedsAccumulation() {
    assertThatThrownBy(
            () -> BENDAY.prepare(PRODUCT, LOSS, Optimizer.sgd(1).withClipNorm(1), batches(3)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("weight 'v'", "clipping", "accumulationFactor");
  }

  @Test
  void aRingThatIsTooSmallIsRefused() {
    Ir ir = BENDAY.prepare(PRODUCT, LOSS, Optimizer.sgd(1), batches(3));
    Node stash = ir.nodesOfType("Stash").getFirst();
    stash.setAttributes(stash.attributes().with("size", 2));
    try (TrainingSession session = TrainingSession.fromIr(ir)) {
      assertThatThrownBy(() -> session.step(column(1, 2, 3)))
          .hasMessageContainingAll("Stashed___x", "needs 3 entries");
    }
  }

  @Test
  void peakBytesCountsTheRings() {
    Model wide =
        Model.of(
            GraphText.parse(
                """
                input x: float32[1000]
                a = ReduceSum(x) @ipu=0 @stage=0
                b = Neg(a) @ipu=1 @stage=1
                c = Exp(b) @ipu=2 @stage=2
                d = Sin(c) @ipu=1 @stage=3
                y = Add(d, x) @ipu=0 @stage=4
                output y
                """));
    try (InferenceSession session = BENDAY.inference(wide, batches(5))) {
      assertThat(session.prepare(Map.of()).peakBytes()).isGreaterThan(5 * 4000);
    }
  }
}
