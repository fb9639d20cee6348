package io.benday.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.pass.Phase;
import io.benday.plugin.Extension;
import io.benday.plugin.Option;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.host.LiveHost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What becomes of sessions, and of their runs in flight, as extensions come and go. */
@Timeout(120)
class DepartureTest {
  private static final Duration NEVER = Duration.ofHours(1);
  private static final Executor NEW_THREAD = task -> Thread.ofPlatform().daemon().start(task);

  private final Toys.ToyDevice device = new Toys.ToyDevice();
  private final Registry.Entry twice = entry("twice", new Toys.Scale("Twice", 2));
  private final Registry.Entry spare = entry("spare", new Toys.Scale("Spare", 1));
  private final List<Registry.Entry> installed =
      new ArrayList<>(List.of(entry("device", device), twice, spare));
  private LiveHost host;

  private static Registry.Entry entry(String bundle, Extension extension) {
    return new Registry.Entry(extension, new Origin(bundle, "1.0.0"), 0);
  }

  private InferenceSession open(Duration departureTimeout) {
    host = new LiveHost(Registry.of(installed), departureTimeout);
    return Benday.following(host).inference(Toys.model(Toys.DOUBLER));
  }

  /** Leaves the change open, as an update does. */
  private LiveHost.Hold remove(Registry.Entry entry) {
    LiveHost.Hold hold = host.hold();
    installed.remove(entry);
    host.offer(Registry.of(installed));
    host.drain(List.of(entry));
    return hold;
  }

  private void add(Registry.Entry entry) {
    LiveHost.Hold hold = host.hold();
    installed.add(entry);
    host.offer(Registry.of(installed));
    hold.release();
  }

  private static float first(InferenceSession session, int rows) {
    return session.run(Toys.rows(rows)).floats()[0];
  }

  /** Returns a run that has begun, and goes on until it is let end or is cancelled. */
  private CompletableFuture<Float> inFlight(InferenceSession session, BooleanSupplier mayEnd)
      throws InterruptedException {
    CountDownLatch begun = new CountDownLatch(1);
    device.whileRunning =
        context -> {
          device.whileRunning = _ -> {};
          begun.countDown();
          while (!mayEnd.getAsBoolean()) {
            context.checkCancelled();
            Thread.onSpinWait();
          }
        };
    CompletableFuture<Float> run =
        CompletableFuture.supplyAsync(() -> first(session, 1), NEW_THREAD);
    begun.await();
    return run;
  }

  @Test
  void aDepartureWaitsForARunInFlight() throws Exception {
    try (InferenceSession session = open(NEVER)) {
      CompletableFuture<Float> run = inFlight(session, host::isChanging);
      remove(twice).release();
      assertThat(device.openBackends).hasValue(0);
      assertThat(run.get()).isEqualTo(2);
    }
  }

  @Test
  void andCancelsItAtTheDeadline() throws Exception {
    try (InferenceSession session = open(Duration.ofMillis(20))) {
      CompletableFuture<Float> run = inFlight(session, () -> false);
      remove(twice).release();
      assertThatThrownBy(run::get)
          .cause()
          .isInstanceOf(RunCancelledException.class)
          .hasMessageContaining("bundle twice 1.0.0 had to leave");
      add(twice);
      assertThat(first(session, 1)).isEqualTo(2);
    }
  }

  @Test
  void plansThatDoNotUseItNeitherDelayItNorWait() throws Exception {
    try (InferenceSession session = open(NEVER)) {
      CountDownLatch end = new CountDownLatch(1);
      CompletableFuture<Float> run = inFlight(session, () -> end.getCount() == 0);
      LiveHost.Hold update = remove(spare);
      assertThat(first(session, 1)).isEqualTo(2);
      update.release();
      end.countDown();
      assertThat(run.get()).isEqualTo(2);
    }
  }

  @Test
  void aRunWaitsForTheNewVersionOrItsOwnDeadline() throws Exception {
    try (InferenceSession session = open(NEVER)) {
      assertThat(first(session, 1)).isEqualTo(2);
      LiveHost.Hold update = remove(twice);
      CompletableFuture<Float> run =
          CompletableFuture.supplyAsync(() -> first(session, 1), NEW_THREAD);
      assertThatThrownBy(() -> session.run(Map.of("x", Toys.rows(1)), Duration.ofMillis(20)))
          .isInstanceOf(RunCancelledException.class);
      add(entry("twice", new Toys.Scale("Twice", 5)));
      update.release();
      assertThat(run.get()).isEqualTo(5);
    }
  }

  @Test
  void anIdleSessionLetsGoWithoutRunningAgain() {
    try (InferenceSession session = open(NEVER)) {
      assertThat(first(session, 1)).isEqualTo(2);
      remove(spare).release();
      assertThat(device.openBackends).hasValue(0);
    }
  }

  @Test
  void aSessionThatWorkedGoesOnWithoutAFaultyNewcomer() {
    try (InferenceSession session = open(NEVER)) {
      add(
          entry(
              "vandal",
              new Toys.Pass(
                  "Vandal",
                  Phase.PATTERNS,
                  _ -> {
                    throw new IllegalStateException("oops");
                  })));
      assertThat(first(session, 1)).isEqualTo(2);
      session.moveTo("toy");
      assertThat(first(session, 3)).isEqualTo(2);
      assertThatThrownBy(() -> Benday.following(host).inference(Toys.model(Toys.DOUBLER)))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("bundle vandal 1.0.0", "oops");
      assertThat(device.openBackends).hasValue(1);
    }
  }

  @Test
  void aBundleThatCannotDescribeItselfIsLeftOutWhole() {
    Extension nameless =
        () -> {
          throw new IllegalStateException("oops");
        };
    installed.add(entry("twice", nameless));
    assertThatThrownBy(() -> open(NEVER))
        .hasMessageContainingAll(
            "op Twice of domain toy", "bundle twice 1.0.0 is left out", "oops");
  }

  @Test
  void runsOnBothSidesOfAMoveSeeEachOthersUpdates() throws Exception {
    String doubling =
        "input x: float32[batch,2]\nstate s: float32[1] = [1]\ny = toy::Twice@1(s)\noutput y\nupdate s = y";
    try (InferenceSession session = Toys.runtime(device).inference(Toys.model(doubling))) {
      assertThat(first(session, 1)).isEqualTo(2);
      CompletableFuture<Boolean> begun = new CompletableFuture<>();
      CompletableFuture<Boolean> mayGoOn = new CompletableFuture<>();
      device.whileLowering =
          _ -> {
            device.whileLowering = _ -> {};
            begun.complete(true);
            mayGoOn.join();
          };
      CompletableFuture<Float> onOldBackend =
          CompletableFuture.supplyAsync(() -> first(session, 2), NEW_THREAD);
      begun.get();
      session.moveTo("toy");
      assertThat(first(session, 1)).isEqualTo(4);
      mayGoOn.complete(true);
      assertThat(onOldBackend.get()).isEqualTo(8);
      assertThat(first(session, 1)).isEqualTo(16);
    }
  }

  @Test
  void anOptionThatHasLeftNamesItsBundle() {
    Extension tuner =
        new Extension() {
          @Override
          public String name() {
            return "Tuner";
          }

          @Override
          public List<Option<?>> options() {
            return List.of(Option.flag("tune", false));
          }
        };
    Registry.Entry tuning = entry("tuning", tuner);
    installed.add(tuning);
    host = new LiveHost(Registry.of(installed), NEVER);
    SessionOptions tuned = SessionOptions.defaults().with("tune", "true");
    try (InferenceSession session =
        Benday.following(host).inference(Toys.model(Toys.DOUBLER), tuned)) {
      remove(tuning).release();
      assertThatThrownBy(() -> first(session, 1))
          .hasMessageContaining("option 'tune' has left with bundle tuning 1.0.0");
      add(tuning);
      assertThat(first(session, 1)).isEqualTo(2);
    }
  }

  @Test
  void aFailedMoveLeavesOneBackendOpen() {
    try (InferenceSession session = open(NEVER)) {
      assertThatThrownBy(() -> session.moveTo("none")).isInstanceOf(InvalidInputException.class);
      session.moveTo("toy");
      assertThat(device.openBackends).hasValue(1);
    }
  }
}
