package io.benday.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class OptimizerTest {
  @Test
  void refusesSettingsThatMakeNoSense() {
    assertThatThrownBy(() -> Optimizer.sgd(Double.NaN)).hasMessageContaining("lr must be");
    assertThatThrownBy(() -> Optimizer.adam(1).withMomentum(0.9))
        .hasMessageContaining("adam has no momentum");
    assertThatThrownBy(() -> Optimizer.adam(1).withBetas(0.9, 1)).hasMessageContaining("below 1");
    assertThatThrownBy(() -> Optimizer.sgd(1).withNesterov(true).goal("loss"))
        .hasMessageContaining("needs a momentum");
  }

  @Test
  void aZeroSwitchesASettingOff() {
    assertThat(Optimizer.sgd(1).withMomentum(0.9).withMomentum(0)).isEqualTo(Optimizer.sgd(1));
  }

  @Test
  void newValuesNeedNoNewPlans() {
    Optimizer first = Optimizer.sgd(1).withMomentum(0.9);
    assertThat(
            first.goal("l").sharesPlansWith(first.withLearningRate(0).withMomentum(0.5).goal("l")))
        .isTrue();
    assertThat(first.goal("l").sharesPlansWith(first.withWeightDecay(0.1).goal("l"))).isFalse();
  }
}
