package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Hosted;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.assertj.core.data.Offset;
import org.junit.Test;

/** Sessions change device between runs. An unmoved session on {@code reference} is the oracle. */
public class MovingTest extends Hosted {
  static final int STEPS = 20;
  static final SessionOptions OPTIONS =
      SessionOptions.defaults().withDevice("reference").with("tilesPerIpu", "8").with("seed", "5");

  /** It has weights, running statistics and randomness. */
  static final Model MODEL =
      Model.of(
          GraphText.parse(
              """
              input x: float32[batch,6]
              constant w1: float32[6,16] = %s
              constant w2: float32[16,3] = %s
              constant scale: float32[16] = %s
              constant bias: float32[16] = %s
              constant mean: float32[16] = %s
              constant variance: float32[16] = %s
              constant ratio: float32[] = [0.3]
              constant on: bool[] = [true]
              h = MatMul(x, w1)
              n, nextMean, nextVariance = BatchNormalization(h, scale, bias, mean, variance) training_mode=1
              t = Tanh(n)
              d = Dropout(t, ratio, on)
              y = MatMul(d, w2)
              output y
              """
                  .formatted(
                      text(96, 0),
                      text(48, 0),
                      text(16, 1),
                      text(16, 0),
                      text(16, 0),
                      text(16, 2))));

  private static String text(int count, float centre) {
    return Arrays.toString(numbers(count, centre, count));
  }

  private static float[] numbers(int count, float centre, long seed) {
    Random random = new Random(seed);
    float[] numbers = new float[count];
    for (int index = 0; index < count; index++) {
      numbers[index] = centre + random.nextFloat() - 0.5f;
    }
    return numbers;
  }

  static Map<String, Tensor> batch(int step) {
    return Map.of(
        "x", Tensor.of(numbers(48, 0, 1000L * step), 8, 6),
        "label", Tensor.of(numbers(24, 0, 1000L * step + 7), 8, 3));
  }

  final TrainingSession training(SessionOptions options) {
    return benday().training(MODEL, Loss.mse("label"), Optimizer.adam(0.01).withEps(1e-3), options);
  }

  /** Checks each weight to 1% of the distance that it has moved. */
  final void assertEndsAsIfUnmoved(TrainingSession moved, SessionOptions options) {
    try (TrainingSession unmoved = training(options)) {
      Map<String, Tensor> first = unmoved.weights();
      for (int step = 0; step < STEPS; step++) {
        unmoved.step(batch(step));
      }
      assertThat(first).containsOnlyKeys("w1", "w2", "scale", "bias", "mean", "variance");
      assertThat(moved.stepCount()).isEqualTo(STEPS);
      unmoved
          .weights()
          .forEach(
              (name, last) ->
                  assertThat(distance(moved.weights().get(name), last))
                      .as(name)
                      .isLessThan(0.01 * distance(first.get(name), last)));
    }
  }

  private static double distance(Tensor one, Tensor other) {
    double sum = 0;
    for (long index = 0; index < one.size(); index++) {
      sum += Math.pow(one.getDouble(index) - other.getDouble(index), 2);
    }
    return Math.sqrt(sum);
  }

  private void trainsOnTheMove(SessionOptions options) {
    Map<Integer, String> moves = Map.of(4, "cpu", 8, "ipu-sim", 12, "cpu", 16, "reference");
    try (TrainingSession session = training(options)) {
      for (int step = 0; step < STEPS; step++) {
        if (moves.containsKey(step)) {
          session.moveTo(moves.get(step));
          assertThat(session.deviceName()).isEqualTo(moves.get(step));
        }
        Profile profile = session.profile(batch(step));
        assertThat(profile.simulation().isPresent()).isEqualTo(step >= 8 && step < 12);
      }
      assertEndsAsIfUnmoved(session, options);
    }
  }

  @Test
  public void trainingGoesOnAsIfUnmoved() {
    trainsOnTheMove(OPTIONS);
  }

  @Test
  public void remoteOptimizerStateAndAccumulatorsComeAlong() {
    trainsOnTheMove(
        OPTIONS.withAccumulation(2).with("optimizerStateTensorLocationSettings", "OffChip"));
  }

  @Test
  public void inferenceDrawsTheSameMasksWhereverItMoves() {
    Map<String, Tensor> x = Map.of("x", batch(0).get("x"));
    try (InferenceSession unmoved = benday().inference(MODEL, OPTIONS);
        InferenceSession moved = benday().inference(MODEL, OPTIONS)) {
      for (String device : new String[] {"reference", "cpu", "ipu-sim", "reference"}) {
        moved.moveTo(device);
        assertThat(moved.run(x).floats())
            .as(device)
            .containsExactly(unmoved.run(x).floats(), Offset.offset(1e-4f));
      }
    }
  }

  @Test
  public void aMoveToADeviceThatIsTooSmallLeavesTheSessionWhereItWas() {
    try (TrainingSession session = training(OPTIONS.with("bytesPerTile", "100"))) {
      session.step(batch(0));
      assertThatThrownBy(() -> session.moveTo("ipu-sim")).hasMessageContaining("fit");
      assertThat(session.deviceName()).isEqualTo("reference");
      assertThat(session.step(batch(1)).loss()).isPositive();
    }
  }

  @Test
  public void aMoveToNoDeviceLeavesTheSessionWhereItWas() {
    try (TrainingSession session = training(OPTIONS)) {
      assertThatThrownBy(() -> session.moveTo("gpu"))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("no device named 'gpu'", "cpu, ipu-sim, reference");
      assertThat(session.deviceName()).isEqualTo("reference");
      assertThat(session.step(batch(0)).loss()).isPositive();
    }
  }
}
