package io.benday.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class RunningTest {
  private final Toys.ToyDevice device = new Toys.ToyDevice();
  private final InferenceSession session =
      Toys.runtime(device)
          .inference(
              Toys.model(Toys.DOUBLER), SessionOptions.defaults().with("planCacheSize", "2"));

  private CompletableFuture<Outputs> runElsewhere(int rows) {
    return CompletableFuture.supplyAsync(
        () -> session.run(Toys.rows(rows)), task -> new Thread(task).start());
  }

  @Test
  void dropsThePlanThatWasUsedLongestAgo() {
    List.of(1, 2, 1, 3, 1, 2).forEach(rows -> session.run(Toys.rows(rows)));
    assertThat(device.lowered)
        .extracting(graph -> graph.value("x").shape().dim(0))
        .containsExactly(1L, 2L, 3L, 2L);
  }

  @Test
  void compilesAShapeOnceWhileOtherShapesRun() {
    CompletableFuture<Void> compiling = new CompletableFuture<>();
    CompletableFuture<Void> mayFinish = new CompletableFuture<>();
    device.whileLowering =
        graph -> {
          if (graph.value("x").shape().dim(0) == 1) {
            compiling.complete(null);
            mayFinish.join();
          }
        };
    List<CompletableFuture<Outputs>> slow = List.of(runElsewhere(1), runElsewhere(1));
    compiling.join();
    assertThat(session.run(Toys.rows(2)).floats()).hasSize(4);
    assertThatThrownBy(() -> session.run(Map.of("x", Toys.rows(1)), Duration.ofMillis(20)))
        .isInstanceOf(RunCancelledException.class);
    mayFinish.complete(null);
    slow.forEach(run -> assertThat(run.join().floats()).containsExactly(2, 2));
    assertThat(device.lowered).hasSize(2);
  }

  @Test
  void aDeadlineStopsAnEndlessRunAndTheSessionStillWorks() {
    session.run(Toys.rows(1));
    device.whileRunning =
        context -> {
          while (true) {
            context.checkCancelled();
          }
        };
    assertThatThrownBy(() -> session.run(Map.of("x", Toys.rows(1)), Duration.ofMillis(20)))
        .isInstanceOf(RunCancelledException.class)
        .hasMessageContaining("deadline of 20 ms");
    device.whileRunning = _ -> {};
    assertThat(session.run(Map.of("x", Toys.rows(1)), Duration.ofSeconds(Long.MAX_VALUE)).floats())
        .containsExactly(2, 2);
  }

  @Test
  void anInterruptStopsTheRunAndStaysSet() {
    device.whileRunning = _ -> Thread.currentThread().interrupt();
    assertThatThrownBy(() -> session.run(Toys.rows(1))).isInstanceOf(RunCancelledException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void closingCancelsARunAndOnlyThenClosesTheBackend() {
    CompletableFuture<Void> running = new CompletableFuture<>();
    CompletableFuture<Void> closed = new CompletableFuture<>();
    device.whileRunning =
        _ -> {
          running.complete(null);
          closed.join();
        };
    CompletableFuture<Outputs> run = runElsewhere(1);
    running.join();
    session.close();
    assertThat(device.openBackends).hasValue(1);
    closed.complete(null);
    assertThatThrownBy(run::join).hasCauseInstanceOf(RunCancelledException.class);
    session.close();
    assertThat(device.openBackends).hasValue(0);
    assertThatThrownBy(() -> session.run(Toys.rows(1))).hasMessage("the session is closed");
  }

  @Test
  void failuresOfTheDeviceComeOutTyped() {
    device.whileRunning =
        _ -> {
          throw new OutOfMemoryError();
        };
    assertThatThrownBy(() -> session.run(Toys.rows(1)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("out of memory", "-Xmx");
    device.whileRunning =
        _ -> {
          throw new IllegalStateException("oops");
        };
    assertThatThrownBy(() -> session.run(Toys.rows(1)))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("device toy of bundle", "oops");
  }
}
