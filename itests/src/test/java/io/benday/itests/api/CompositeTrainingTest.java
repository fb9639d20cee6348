package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.session.Builder;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Training through ops whose gradients depend on when, or whether, they are spelled out. */
@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class CompositeTrainingTest {
  @Parameter String device;

  private TrainingSession open(Builder builder, double learningRate) {
    return Fixtures.BENDAY.training(
        builder.build(), Loss.tensor("cost"), Optimizer.sgd(learningRate), Fixtures.on(device));
  }

  /** The cost is |w * detach(w)|, whose gradient is w, and would be 2 w without the Detach. */
  @Test
  void detachSurvivesThePassesAheadOfDifferentiation() {
    Builder b = Fixtures.BENDAY.builder();
    Value w = b.weight("w", Tensor.of(new float[] {4}));
    Value fixed = b.op(new OpId("ai.graphcore", "Detach", 1), w).output();
    b.output("cost", b.op(new OpId("ai.graphcore", "L1", 1), b.mul(w, fixed)).output());
    try (TrainingSession session = open(b, 0.25)) {
      assertThat(session.step(Map.of()).loss()).isEqualTo(16);
      assertThat(session.weights().get("w").getDouble(0)).isEqualTo(3);
    }
  }

  @Test
  void aLengthThatDependsOnDataTrainsAsAKnownOneDoes() {
    Tensor x = Fixtures.wave(0, 5, 2, 3);
    try (TrainingSession dynamic = open(lstm(true), 0.5);
        TrainingSession plain = open(lstm(false), 0.5)) {
      for (long length : new long[] {3, 5, 1}) {
        dynamic.step(Map.of("x", x, "length", Tensor.of(new long[] {length})));
        plain.step(Map.of("x", x.rows(0, length)));
      }
      for (String name : List.of("w", "r")) {
        assertThat(dynamic.weights().get(name).toFloatArray())
            .containsExactly(plain.weights().get(name).toFloatArray(), within(1e-4f));
      }
      assertThat(dynamic.weights().get("r").contentEquals(Fixtures.wave(2, 1, 8, 2))).isFalse();
    }
  }

  private static Builder lstm(boolean cutsItsInput) {
    Builder b = Fixtures.BENDAY.builder();
    Value x = b.input("x", DataType.FLOAT32, "steps", 2, 3);
    if (cutsItsInput) {
      x = b.apply("Slice", x, b.longs(0), b.input("length", DataType.INT64, 1));
    }
    Value w = b.weight("w", Fixtures.wave(1, 1, 8, 3));
    Value r = b.weight("r", Fixtures.wave(2, 1, 8, 2));
    Value last = b.op("LSTM", x, w, r).with("hidden_size", 2).outputs(3).get(1);
    b.output("cost", b.op("ReduceSum", last).with("keepdims", false).output());
    return b;
  }
}
