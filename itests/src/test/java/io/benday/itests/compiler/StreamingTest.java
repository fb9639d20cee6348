package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.NonFiniteLossException;
import io.benday.itests.DenseStack;
import io.benday.itests.Hosted;
import io.benday.pass.Patterns;
import io.benday.session.DataFlow;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.PreparedPlan;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.junit.Test;

/** Weights and state that are kept off chip. {@link StreamingIT} runs the same under Felix. */
public class StreamingTest extends Hosted {
  private static final String WEIGHTS = "weightTensorLocationSettings";
  private static final String OPTIMIZER = "optimizerStateTensorLocationSettings";
  private static final String ACCUMULATORS = "accumulatorTensorLocationSettings";
  private static final SessionOptions DEFAULTS = SessionOptions.defaults();
  private static final DenseStack SMALL = new DenseStack(4, 6);
  private static final Optimizer ADAM = Optimizer.adam(0.01);

  private static SessionOptions allOffChip(SessionOptions options) {
    return options
        .with(WEIGHTS, "OffChip")
        .with(OPTIMIZER, "OffChip")
        .with(ACCUMULATORS, "OffChip");
  }

  private TrainingSession open(Optimizer optimizer, SessionOptions options) {
    return benday().training(SMALL.model(), Loss.mse("t"), optimizer, options);
  }

  private static void assertSame(Map<String, Tensor> actual, Map<String, Tensor> expected) {
    assertThat(List.copyOf(actual.keySet())).isEqualTo(List.copyOf(expected.keySet()));
    expected.forEach(
        (name, data) -> assertThat(actual.get(name).contentEquals(data)).as(name).isTrue());
  }

  private void assertTrainsAlike(Optimizer optimizer, SessionOptions options, long... rows) {
    try (TrainingSession onChip = open(optimizer, options);
        TrainingSession offChip = open(optimizer, allOffChip(options))) {
      for (int step = 0; step < 3; step++) {
        Map<String, Tensor> batch = SMALL.batch(step, rows);

        assertThat(offChip.step(batch).loss()).isEqualTo(onChip.step(batch).loss());
      }
      assertSame(offChip.state(), onChip.state());
      assertThat(offChip.evaluate(SMALL.batch(9, 8)).loss())
          .isEqualTo(onChip.evaluate(SMALL.batch(9, 8)).loss());
    }
  }

  @Test
  public void eachDeviceTrainsToTheSameBits() {
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      assertTrainsAlike(ADAM, DEFAULTS.withDevice(device), 8);
      assertTrainsAlike(
          Optimizer.lamb(0.01).withClipNorm(0.1),
          DEFAULTS.withDevice(device).withAccumulation(2),
          8);
    }
    assertTrainsAlike(
        Optimizer.sgd(0.1).withMomentum(0.9), DEFAULTS.withPatterns(Patterns.parse("none")), 8);
  }

  @Test
  public void itWorksWithRecomputationAndPipelining() {
    SessionOptions recomputed = DEFAULTS.with("autoRecomputation", "Standard");
    SessionOptions pipelined =
        recomputed
            .with("ipus", "2")
            .with("virtualGraphMode", "Auto")
            .with("enablePipelining", "true")
            .with("useHostCopyOps", "true");

    assertTrainsAlike(ADAM, recomputed, 8);
    assertTrainsAlike(ADAM, pipelined.withAccumulation(4), 8);
    assertTrainsAlike(ADAM, pipelined.withDataFlow(DataFlow.batchesPerStep(4)), 4, 2);
  }

  @Test
  public void stateMovesBetweenLocationsAndItsCopiesStayAsTheyWere() {
    try (TrainingSession onChip = open(ADAM, DEFAULTS);
        TrainingSession offChip = open(ADAM, allOffChip(DEFAULTS))) {
      assertSame(offChip.state(), onChip.state());
      onChip.step(SMALL.batch(0, 4));
      Map<String, Tensor> first = onChip.state();
      offChip.restoreState(first);
      Map<String, Tensor> copy = offChip.state();
      for (TrainingSession session : List.of(onChip, offChip)) {
        session.step(SMALL.batch(1, 4));
        session.setWeights(Map.of("w0", first.get("w1")));
        session.setOptimizer(Optimizer.rmsprop(0.01));
        session.step(SMALL.batch(2, 4));
        session.setOptimizer(ADAM);
        session.step(SMALL.batch(3, 4));
      }

      assertSame(offChip.state(), onChip.state());
      offChip.viewWeights(view -> assertSame(view, onChip.weights()));
      assertSame(copy, first);
    }
  }

  @Test
  public void aStepThatFailsInItsLastBatchChangesNothing() {
    SessionOptions options =
        allOffChip(DEFAULTS).withStopOnNonFiniteLoss(true).withDataFlow(DataFlow.batchesPerStep(3));
    try (TrainingSession session = open(ADAM, options)) {
      session.step(SMALL.batch(0, 3, 2));
      Map<String, Tensor> before = session.state();
      Map<String, Tensor> spoilt = SMALL.batch(1, 3, 2);
      spoilt.get("t").setDouble(spoilt.get("t").size() - 1, Double.NaN);

      assertThatThrownBy(() -> session.step(spoilt)).isInstanceOf(NonFiniteLossException.class);
      assertSame(session.state(), before);
    }
  }

  /** Returns the peaks of a training step and of inference, with everything off chip. */
  private long[] peaks(DenseStack stack, String device) {
    Shape row = Shape.of(1, stack.width());
    SessionOptions options = allOffChip(DEFAULTS).withDevice(device);
    try (TrainingSession training = benday().training(stack.model(), Loss.mse("t"), ADAM, options);
        InferenceSession inference = benday().inference(stack.model(), options)) {
      PreparedPlan step = training.prepare(Map.of("x", row, "t", row));

      // A weight and a bias for each layer, and two moments for each of those.
      assertThat(step.remoteBuffers().values())
          .filteredOn(buffer -> buffer.holds().orElseThrow().matches(".*[wb]\\d+"))
          .hasSize(stack.layers() * 2 * 3);
      return new long[] {step.peakBytes(), inference.prepare(Map.of("x", row)).peakBytes()};
    }
  }

  @Test
  public void fourTimesTheLayersAddLessThanOneLayerToThePeak() {
    DenseStack deep = new DenseStack(24, 64);
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      long[] few = peaks(new DenseStack(6, 64), device);
      long[] many = peaks(deep, device);

      assertThat(many[0] - few[0]).as(device).isLessThan(deep.layerBytes());
      assertThat(many[1]).as(device).isEqualTo(few[1]);
    }
  }

  @Test
  public void inferenceStreamsTheWeightsThatAreLargeEnough() {
    Tensor x = SMALL.batch(0, 3).get("x");
    try (InferenceSession onChip = benday().inference(SMALL.model());
        InferenceSession offChip =
            benday().inference(SMALL.model(), DEFAULTS.with(WEIGHTS, "OffChip:7"))) {
      assertThat(offChip.run(x).floats()).isEqualTo(onChip.run(x).floats());
      assertThat(offChip.prepare(Map.of("x", x.shape())).remoteBuffers().values())
          .extracting(buffer -> buffer.holds().orElseThrow())
          .containsExactly("w0", "w1", "w2", "w3");
    }
  }

  @Test
  public void aBadLocationOrAMissingPassIsRefused() {
    assertThatThrownBy(() -> open(ADAM, DEFAULTS.with(OPTIMIZER, "Elsewhere")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(OPTIMIZER, "OffChip");
    SessionOptions without =
        allOffChip(DEFAULTS).withPatterns(Patterns.parse("default,-StreamingMemory"));
    try (TrainingSession session = open(ADAM, without)) {
      assertThatThrownBy(() -> session.step(SMALL.batch(0, 2)))
          .hasMessageContaining("no pass stores it there");
    }
  }
}
