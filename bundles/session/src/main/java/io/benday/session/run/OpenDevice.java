package io.benday.session.run;

import io.benday.device.Backend;
import io.benday.device.State;
import io.benday.error.RunCancelledException;
import io.benday.plugin.Registry;
import io.benday.session.compile.Compiled;
import io.benday.session.compile.OpsInUse;
import io.benday.session.compile.Target;
import io.benday.session.host.Departure;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * All that a session holds of one registry snapshot: the backend and its plans. It counts its
 * users, so that the backend closes only when the session and every call have left it.
 */
final class OpenDevice {
  /** As the host gave it; the target's registry may have more or less. */
  final Registry snapshot;

  final Target target;
  final SubgraphPlans subgraphs;
  private final State state;
  private final Map<Program, PlanCache> caches = new ConcurrentHashMap<>();

  /** The session is the first user. */
  private final AtomicInteger users = new AtomicInteger(1);

  private int compilations;
  private OpsInUse opsInUse = OpsInUse.NONE;
  private volatile @Nullable String cancellation;

  OpenDevice(Registry snapshot, Target target, State state) {
    this.snapshot = snapshot;
    this.target = target;
    this.state = state;
    this.subgraphs = new SubgraphPlans(this, target);
  }

  PlanCache plans(Program program) {
    PlanCache cache = caches.get(program);
    return cache != null
        ? cache
        : caches.computeIfAbsent(program, _ -> new PlanCache(program, target, this::noteOps));
  }

  void forget(Program program) {
    caches.remove(program);
  }

  synchronized void beginCompiling() {
    compilations++;
  }

  synchronized void endCompiling() {
    compilations--;
  }

  private synchronized void noteOps(Compiled plan) {
    opsInUse = opsInUse.and(plan.opsInUse());
  }

  /** A compilation may call any extension, and a plan only its device and its ops. */
  synchronized boolean uses(Departure departure) {
    return compilations > 0
        || departure.devices().contains(target.deviceName())
        || opsInUse.includesAny(departure.ops());
  }

  void cancel(String why) {
    cancellation = why;
  }

  void checkCancelled() {
    String why = cancellation;
    if (why != null) {
      throw new RunCancelledException(why);
    }
  }

  /** Returns false if the last user has left already. */
  boolean enter() {
    return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  /** Returns whether this was the last user, who must then {@link #close} it. */
  boolean leave() {
    return users.decrementAndGet() == 0;
  }

  void writeBack() {
    onBackend(() -> target.backend().writeBack(state));
  }

  void stateChanged() {
    onBackend(() -> target.backend().stateChanged());
  }

  void close() {
    onBackend(
        () -> {
          try (Backend backend = target.backend()) {
            backend.writeBack(state);
          }
        });
  }

  private void onBackend(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      throw target.blameDevice(e);
    }
  }
}
