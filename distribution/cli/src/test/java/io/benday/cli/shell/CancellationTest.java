package io.benday.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CancellationTest {
  @Test
  void reachesTheRunningCommandAndNoOther() {
    Cancellation cancellation = new Cancellation();
    cancellation.request();
    assertThat(Thread.interrupted()).isFalse();

    int seen =
        cancellation.allowDuring(
            () -> {
              cancellation.request();
              return Thread.currentThread().isInterrupted() ? 1 : 0;
            });

    assertThat(seen).isOne();
    assertThat(Thread.interrupted()).isFalse();
  }
}
