package io.benday.cli.train;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StatusTest {
  private static final Status STATUS = new Status(2, 10, 0.5, 0.125, 12345.6, 3725);

  @Test
  void showsTheLossTheSpeedAndTheTimeLeft() {
    assertThat(STATUS.line())
        .isEqualTo("epoch 2/10  50%  loss 0.1250  12,346 rows/s  1:02:05 left");
    assertThat(STATUS.bar(72)).startsWith("epoch 2/10  [#####-----]  50%").endsWith("left");
    assertThat(STATUS.bar(45)).isEqualTo("epoch 2/10  50%  loss 0.1250  1:02:05 left");
  }

  @Test
  void neverWraps() {
    for (int columns = 1; columns < 200; columns++) {
      assertThat(STATUS.bar(columns)).hasSizeLessThan(columns);
    }
  }
}
