package io.benday.session.host;

import io.benday.plugin.Registry;
import java.util.function.Supplier;

/** Gives sessions their snapshots of the installed extensions. */
@FunctionalInterface
public interface Host extends Supplier<Registry> {
  /** Returns the host that the supplier is, or else one that asks it at every run. */
  static Host of(Supplier<Registry> snapshots) {
    return snapshots instanceof Host host ? host : snapshots::get;
  }

  /** Returns the snapshot, after waiting for any change that is under way. */
  default Registry settled(Runnable cancellationCheck) {
    return get();
  }

  /** Returns whether plans that were made from a snapshot may still run. It never waits. */
  default boolean isCurrent(Registry snapshot) {
    return get().equals(snapshot);
  }

  /** Returns whether a change is under way, in which no compilation may begin. */
  default boolean isChanging() {
    return false;
  }

  /** Tells a tenant of changes from now on, and does not keep it alive. */
  default void admit(Tenant tenant) {}
}
