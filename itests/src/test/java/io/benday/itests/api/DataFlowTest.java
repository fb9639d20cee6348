package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.session.AnchorReturnType;
import io.benday.session.DataFlow;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.session.ValueInfo;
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
class DataFlowTest {
  /** The cost is the mean of 3 w x. Patterns would lead the second Reshape past the first. */
  private static final String MODEL =
      """
      input x: float32[n,1]
      constant w: float32[1,1] = [2]
      constant flat: int64[1] = [-1]
      constant column: int64[2] = [-1, 1]
      constant three: float32[] = [3]
      hidden = MatMul(x, w)
      row = Reshape(hidden, flat)
      again = Reshape(row, column)
      y = Mul(again, three)
      cost = ReduceMean(y) keepdims=0
      output y
      """;

  private static final Tensor EIGHT = Tensor.of(new float[] {1, 2, 3, 4, 5, 6, 7, 8});

  @Parameter String device;

  private TrainingSession train(Optimizer optimizer, DataFlow flow, int microBatches) {
    return Fixtures.BENDAY.training(
        Fixtures.parse(MODEL),
        Loss.tensor("cost"),
        optimizer,
        Fixtures.on(device).withDataFlow(flow).withAccumulation(microBatches));
  }

  private InferenceSession infer(DataFlow flow) {
    return Fixtures.BENDAY.inference(Fixtures.parse(MODEL), Fixtures.on(device).withDataFlow(flow));
  }

  private static Map<String, Tensor> fed(long... dims) {
    return Map.of("x", EIGHT.reshape(Shape.of(dims)));
  }

  private static void assertHolds(Tensor actual, Shape shape, float... values) {
    assertThat(actual.shape()).isEqualTo(shape);
    assertThat(actual.toFloatArray()).containsExactly(values, within(1e-5f));
  }

  @Test
  void eachReturnTypeInInference() {
    DataFlow flow =
        DataFlow.batchesPerStep(4)
            .withAnchor("hidden", AnchorReturnType.everyN(2))
            .withAnchor("row", AnchorReturnType.SUM)
            .withAnchor("x", AnchorReturnType.FINAL)
            .withAnchor("cost", AnchorReturnType.ALL);
    try (InferenceSession session = infer(flow)) {
      Outputs outputs = session.run(fed(4, 2, 1));
      assertHolds(outputs.tensor("y"), Shape.of(4, 2, 1), 6, 12, 18, 24, 30, 36, 42, 48);
      assertHolds(outputs.tensor("hidden"), Shape.of(2, 2, 1), 6, 8, 14, 16);
      assertHolds(outputs.tensor("row"), Shape.of(2), 32, 40);
      assertHolds(outputs.tensor("x"), Shape.of(2, 1), 7, 8);
      assertHolds(outputs.tensor("cost"), Shape.of(4), 9, 21, 33, 45);
      assertThatThrownBy(() -> session.run(fed(8, 1)))
          .hasMessageContaining("leading dimension of 4");
    }
  }

  @Test
  void gradientsOfWeightsActivationsAndInputsAreUnscaled() {
    DataFlow flow = DataFlow.batchesPerStep(1);
    for (String name : List.of("w", "row", "hidden", "x", "three", "y")) {
      flow = flow.withAnchor(DataFlow.gradientOf(name), AnchorReturnType.ALL);
    }
    try (TrainingSession session = train(Optimizer.sgd(0.1).withLossScale(128), flow, 1)) {
      Outputs step = session.step(Map.of("x", Tensor.of(new float[] {1, 2}, 2, 1)));
      assertThat(step.loss()).isEqualTo(9);
      assertThat(step.asMap().keySet())
          .containsExactlyElementsOf(session.outputs().stream().map(ValueInfo::name).toList());
      assertHolds(step.tensor("Gradient___w"), Shape.of(1, 1), 4.5f);
      assertHolds(step.tensor("Gradient___row"), Shape.of(2), 1.5f, 1.5f);
      assertHolds(step.tensor("Gradient___hidden"), Shape.of(2, 1), 1.5f, 1.5f);
      assertHolds(step.tensor("Gradient___x"), Shape.of(2, 1), 3, 3);
      assertHolds(step.tensor("Gradient___three"), Shape.SCALAR, 3);
      assertHolds(step.tensor("Gradient___y"), Shape.of(2, 1), 0.5f, 0.5f);
      assertHolds(session.weights().get("w"), Shape.of(1, 1), 1.55f);
    }
  }

  @Test
  void batchesAndMicroBatchesLeadTheShapes() {
    DataFlow flow =
        DataFlow.batchesPerStep(2)
            .withAnchor("x", AnchorReturnType.ALL)
            .withAnchor("w", AnchorReturnType.everyN(2))
            .withAnchor("row", AnchorReturnType.FINAL)
            .withAnchor(DataFlow.gradientOf("w"), AnchorReturnType.SUM);
    for (Map<String, Tensor> inputs : List.of(fed(2, 4, 1), fed(2, 2, 2, 1))) {
      try (TrainingSession session = train(Optimizer.sgd(0.1), flow, 2)) {
        Outputs step = session.step(inputs);
        assertHolds(step.tensor("x"), Shape.of(2, 2, 2, 1), EIGHT.toFloatArray());
        assertHolds(step.tensor("w"), Shape.of(2, 1, 1), 1.25f, 1.25f);
        assertHolds(step.tensor("row"), Shape.of(2), 8.75f, 10);
        assertHolds(step.tensor("Gradient___w"), Shape.of(1, 1), 54);
        assertHolds(step.tensor("cost"), Shape.of(2), 15, 24.375f);
        assertThat(step.tensor("y").shape()).isEqualTo(Shape.of(2, 4, 1));
        assertThat(step.loss()).isCloseTo(19.6875, within(1e-5));
        assertThat(session.stepCount()).isEqualTo(2);
      }
    }
  }

  @Test
  void anchorsThatCannotBeStackedStopTheUpdate() {
    DataFlow flow = DataFlow.batchesPerStep(1).withAnchor("row", AnchorReturnType.ALL);
    try (TrainingSession session = train(Optimizer.sgd(0.1), flow, 3)) {
      assertThatThrownBy(() -> session.step(fed(8, 1))).hasMessageContaining("split evenly");
      assertHolds(session.weights().get("w"), Shape.of(1, 1), 2);
    }
  }

  @Test
  void aFailedBatchUndoesThoseBeforeIt() {
    SessionOptions options = Fixtures.on(device).withDataFlow(DataFlow.batchesPerStep(2));
    try (TrainingSession session =
        Fixtures.BENDAY.training(
            Fixtures.mlp(), Loss.crossEntropy("y"), Optimizer.adam(1), options)) {
      double[] before = Fixtures.flat(session.state());
      Map<String, Tensor> fed =
          Map.of("x", Fixtures.wave(0, 2, 1, 3), "y", Tensor.of(new long[] {0, 9}, 2, 1));
      assertThatThrownBy(() -> session.step(fed)).hasMessageContaining("label 9");
      assertThat(Fixtures.flat(session.state())).isEqualTo(before);
    }
  }

  @Test
  void refusesAnchorsThatMakeNoSense() {
    DataFlow one = DataFlow.batchesPerStep(1);
    assertThatThrownBy(() -> infer(one.withAnchor("hiden", AnchorReturnType.ALL)))
        .hasMessageContaining("nearest names are [hidden");
    assertThatThrownBy(() -> infer(one.withAnchor(DataFlow.gradientOf("w"), AnchorReturnType.ALL)))
        .hasMessageContaining("only a training session");
    assertThatThrownBy(
            () ->
                train(
                    Optimizer.sgd(1),
                    one.withAnchor(DataFlow.gradientOf("flat"), AnchorReturnType.ALL),
                    1))
        .hasMessageContaining("has no gradient");
    assertThatThrownBy(() -> DataFlow.batchesPerStep(3).withAnchor("y", AnchorReturnType.everyN(2)))
        .hasMessageContaining("must divide");
  }
}
