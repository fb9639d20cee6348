package io.benday.session.run;

import io.benday.device.Backend;
import io.benday.device.State;
import io.benday.plugin.Registry;
import io.benday.session.compile.Target;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * All that a session holds of one registry snapshot: the backend and its plans. It counts its
 * users, so that the backend closes only when the session and every run have left it.
 */
final class OpenDevice {
  final Target target;
  private final State state;
  private final Map<Program, PlanCache> caches = new ConcurrentHashMap<>();

  /** The session is the first user. */
  private final AtomicInteger users = new AtomicInteger(1);

  OpenDevice(Target target, State state) {
    this.target = target;
    this.state = state;
  }

  boolean isFrom(Registry snapshot) {
    return target.ops().registry().equals(snapshot);
  }

  PlanCache plans(Program program) {
    PlanCache cache = caches.get(program);
    return cache != null
        ? cache
        : caches.computeIfAbsent(program, _ -> new PlanCache(program, target));
  }

  void forget(Program program) {
    caches.remove(program);
  }

  /** Returns false if the last user has left already. */
  boolean enter() {
    return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  void leave() {
    if (users.decrementAndGet() == 0) {
      try (Backend backend = target.backend()) {
        backend.writeBack(state);
      } catch (RuntimeException | LinkageError e) {
        throw target.blameDevice(e);
      }
    }
  }
}
