package io.benday.itests.api;

import static io.benday.itests.api.Fixtures.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Model;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class AccumulationTest {
  private static final Optimizer ADAM =
      Optimizer.adam(0.05).withEps(1e-2).withClipNorm(0.3).withLossScale(64);
  private static final Loss IGNORING = Loss.crossEntropy("y", -100);

  @Parameter String device;

  private TrainingSession open(Model model, Loss loss, int microBatches) {
    return Fixtures.BENDAY.training(
        model, loss, ADAM, Fixtures.on(device).withAccumulation(microBatches));
  }

  private void assertSameAsWhole(
      Model model, Loss loss, int microBatches, List<Map<String, Tensor>> batches) {
    try (TrainingSession whole = open(model, loss, 1);
        TrainingSession parts = open(model, loss, microBatches)) {
      for (Map<String, Tensor> batch : batches) {
        assertSame(parts.evaluate(batch), whole.evaluate(batch));
        assertSame(parts.step(batch), whole.step(batch));
        assertThat(Fixtures.flat(parts.weights()))
            .containsExactly(Fixtures.flat(whole.weights()), within(1e-6));
      }
      assertThat(parts.stepCount()).isEqualTo(batches.size());
      assertThat(parts.state().keySet()).isEqualTo(whole.state().keySet());
    }
  }

  private static void assertSame(Outputs actual, Outputs expected) {
    assertThat(actual.loss()).isCloseTo(expected.loss(), within(1e-6));
    assertThat(actual.lossWeight()).isEqualTo(expected.lossWeight());
    assertThat(actual.asMap().keySet()).containsExactlyElementsOf(expected.asMap().keySet());
    for (String name : expected.asMap().keySet()) {
      assertThat(actual.tensor(name).type()).isEqualTo(expected.tensor(name).type());
      assertThat(actual.floats(name)).containsExactly(expected.floats(name), within(1e-5f));
    }
  }

  @Test
  void weighsIgnoredLabelsAndUnevenAndShortBatchesExactly() {
    assertSameAsWhole(
        Fixtures.mlp(),
        IGNORING,
        3,
        List.of(
            batch(0, 1, 1, 0, -100, 1),
            batch(-100, -100, -100, 1, 0, -100, 1),
            batch(1, 0),
            batch(-100, -100, -100),
            batch(0, 1, -100, -100)));
  }

  @Test
  void takesALossTensorForAMeanOverRows() {
    Model model =
        Fixtures.parse(
            """
            input power: float32[]
            input x: float32[n,3]
            constant w: float32[3] = [1, 2, -1]
            p = Mul(x, w)
            q = Mul(p, p)
            r = Mul(q, power)
            cost = ReduceMean(r) keepdims=0
            output cost
            """);
    Tensor two = Tensor.scalar(DataType.FLOAT32, 2);
    assertSameAsWhole(
        model, Loss.tensor("cost"), 2, List.of(Map.of("power", two, "x", Fixtures.wave(0, 5, 3))));
  }

  @Test
  void aMicroBatchOfAFixedBatchModelIsItsBatch() {
    String line =
        "input x: float32[%s,3]\nconstant w: float32[3,2] = [1, 0, 0, 1, 1, 1]\nout = MatMul(x, w)\noutput out";
    try (TrainingSession open = open(Fixtures.parse(line.formatted("n")), IGNORING, 1);
        TrainingSession fixed = open(Fixtures.parse(line.formatted("2")), IGNORING, 3)) {
      for (Map<String, Tensor> batch : List.of(batch(0, 1, 1, 0, 0, 1), batch(1, 1, 0, 0))) {
        assertSame(fixed.step(batch), open.step(batch));
      }
      assertThatThrownBy(() -> fixed.step(batch(0, 1, 1)))
          .hasMessageContainingAll("3 rows", "fixed at 2", "dynamic");
    }
  }

  @Test
  void cutsActivationMemory() {
    // Large enough that the kernels' scratch, which no batch size changes, counts for little.
    Map<String, Shape> shapes = Map.of("x", Shape.of(65536, 1, 5, 5), "y", Shape.of(65536));
    try (TrainingSession whole = open(Fixtures.convNet(), IGNORING, 1);
        TrainingSession parts = open(Fixtures.convNet(), IGNORING, 8)) {
      assertThat(parts.prepare(shapes).peakBytes())
          .isLessThan(whole.prepare(shapes).peakBytes() / 4);
    }
  }

  @Test
  void aFailureInTheLastMicroBatchChangesNothing() {
    Model model = Fixtures.batchNorm();
    try (TrainingSession troubled = open(model, IGNORING, 2);
        TrainingSession calm = open(model, IGNORING, 2)) {
      assertThatThrownBy(() -> troubled.step(batch(0, 1, 0, 7))).hasMessageContaining("label 7");
      assertThatThrownBy(
              () -> troubled.step(Map.of("x", Fixtures.wave(0, 4, 3), "y", Tensor.of(new long[2]))))
          .hasMessageContaining("'x' has 4 rows and 'y' has 2");
      troubled.step(batch(2, 1, 0, 1));
      calm.step(batch(2, 1, 0, 1));
      assertThat(Fixtures.flat(troubled.state())).isEqualTo(Fixtures.flat(calm.state()));
    }
  }

  @Test
  void isRefusedForInference() {
    assertThatThrownBy(
            () ->
                Fixtures.BENDAY.inference(Fixtures.mlp(), Fixtures.on(device).withAccumulation(2)))
        .hasMessageContaining("for training");
  }
}
