package io.benday.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.session.train.UpdateSettings;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OptimizerTest {
  private static UpdateSettings matched(Optimizer optimizer) {
    return UpdateSettings.of(optimizer.settings(), /* scheduled= */ false, List.of("w", "b"));
  }

  @Test
  void refusesSettingsThatMakeNoSense() {
    assertThatThrownBy(() -> Optimizer.sgd(Double.NaN)).hasMessageContaining("lr must be");
    assertThatThrownBy(() -> Optimizer.adam(1).withMomentum(0.9))
        .hasMessageContaining("adam has no momentum");
    assertThatThrownBy(() -> Optimizer.adam(1).withBetas(0.9, 1)).hasMessageContaining("below 1");
    assertThatThrownBy(() -> matched(Optimizer.sgd(1).withNesterov(true)))
        .hasMessageContaining("needs a momentum");
    assertThatThrownBy(() -> Optimizer.sgd(1).withClipNorm(0)).hasMessageContaining("above 0");
    assertThatThrownBy(() -> Optimizer.sgd(1).withConstant("eps"))
        .hasMessageContaining("it has [lr]");
    assertThatThrownBy(() -> Optimizer.named("newton")).hasMessageContaining("sgd, adam, adamw");
    assertThatThrownBy(() -> LearningRateSchedule.step(0, 0.1)).hasMessageContaining("at least 1");
  }

  @Test
  void newValuesNeedNoNewPlansEvenAtZero() {
    Optimizer first = Optimizer.sgd(1).withMomentum(0.9).withWeightDecay(0, "b");
    Optimizer next = first.withLearningRate(0).withMomentum(0).withWeightDecay(0.1, "b");
    assertThat(matched(first).servesAlso(matched(next))).isTrue();
    assertThat(matched(first).servesAlso(matched(first.withWeightDecay(0.1)))).isFalse();
  }

  @Test
  void theLastMatchingSettingHolds() {
    UpdateSettings settings =
        matched(Optimizer.sgd(1).withLearningRate(2, "*").withLearningRate(3, "b"));
    assertThat(List.of("w", "b"))
        .map(weight -> settings.values().get(settings.keysByWeight().get(weight).get("lr")))
        .containsExactly(2.0, 3.0);
  }

  @Test
  void aDeclineStartsAfterTheWarmUpAndEndsAtTheTotal() {
    assertThat(
            LongStream.range(0, 8)
                .mapToDouble(LearningRateSchedule.linear(6).withWarmUp(2)::factorAt)
                .toArray())
        .containsExactly(0.5, 1, 1, 0.75, 0.5, 0.25, 0, 0);
  }
}
