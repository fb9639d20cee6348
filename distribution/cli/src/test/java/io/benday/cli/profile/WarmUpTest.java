package io.benday.cli.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

/** The calls here only claim to take time, so nothing depends on the machine. */
class WarmUpTest {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private final AtomicLong nowMillis = new AtomicLong();

  private LongSupplier callThatTakes(LongUnaryOperator millisAtTime) {
    return () -> {
      long millis = millisAtTime.applyAsLong(nowMillis.get());
      nowMillis.addAndGet(millis);
      return Duration.ofMillis(millis).toNanos();
    };
  }

  @Test
  void goesOnWhileTimesFall() {
    WarmUp warmUp = WarmUp.of(callThatTakes(now -> Math.max(10, 90 - now / 100)), LIMIT, () -> 0);

    assertThat(warmUp.settled()).isTrue();
    assertThat(nowMillis.get()).isBetween(9_000L, 11_000L);
  }

  @Test
  void goesOnWhileTheCompilerIsBusyThoughTimesAreLevel() {
    WarmUp warmUp = WarmUp.of(callThatTakes(_ -> 10), LIMIT, () -> Math.min(nowMillis.get(), 6000));

    assertThat(warmUp.settled()).isTrue();
    assertThat(nowMillis.get()).isBetween(7_000L, 8_000L);
  }

  @Test
  void givesUpAtTheLimit() {
    assertThat(WarmUp.of(callThatTakes(_ -> 10), LIMIT, nowMillis::get).settled()).isFalse();
    assertThat(nowMillis.get()).isEqualTo(LIMIT.toMillis());
  }

  @Test
  void timingsGiveTheMedianAndPercentiles() {
    AtomicLong next = new AtomicLong(1010);

    Timings times = Timings.collect(() -> next.addAndGet(-10), Duration.ZERO, 100);

    assertThat(times.percentile(0)).isEqualTo(10);
    assertThat(times.median()).isEqualTo(505);
    assertThat(times.percentile(99)).isEqualTo(990);
  }
}
