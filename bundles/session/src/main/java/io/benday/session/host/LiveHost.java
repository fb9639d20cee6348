package io.benday.session.host;

import io.benday.internal.plugin.Log;
import io.benday.plugin.Registry;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A host whose extensions come and go while sessions run. It knows nothing of OSGi.
 *
 * <p>A change lasts as long as a {@link Hold} is open. Meanwhile nothing begins to compile, and
 * plans that use none of the departing extensions go on running. When the last hold is released,
 * sessions move to the newest snapshot in one step, and so never see the gap in an update.
 */
public final class LiveHost implements Host {
  private static final Log LOG = Log.of(LiveHost.class);

  /** How long a waiting thread goes without noticing that it is done, or cancelled. */
  private static final Duration POLL = Duration.ofMillis(1);

  private final Duration departureTimeout;
  private final Set<Tenant> tenants = Collections.newSetFromMap(new WeakHashMap<>());
  private Registry offered;
  private volatile Registry settled;
  private volatile int holds;

  /** Keeps a change open. */
  public final class Hold {
    private boolean released;

    private Hold() {}

    /** May be called more than once. */
    public void release() {
      synchronized (LiveHost.this) {
        if (released) {
          return;
        }
        released = true;
        if (holds == 1) {
          settled = offered;
        }
        holds = holds - 1;
      }
      tenants().forEach(Tenant::dropOutdated);
    }

    public void releaseAfter(Duration wait) {
      CompletableFuture.delayedExecutor(wait.toNanos(), TimeUnit.NANOSECONDS)
          .execute(this::release);
    }
  }

  /**
   * Starts from a first snapshot.
   *
   * @param departureTimeout how long runs may delay a departure before they are cancelled
   */
  public LiveHost(Registry first, Duration departureTimeout) {
    this.departureTimeout = departureTimeout;
    offered = first;
    settled = first;
  }

  public synchronized Hold hold() {
    holds = holds + 1;
    return new Hold();
  }

  /** Gives the snapshot that sessions get when the change ends. The caller has a hold. */
  public synchronized void offer(Registry next) {
    offered = next.equals(settled) ? settled : next;
  }

  /** Returns when no session runs the code of these extensions. The caller has a hold. */
  public void drain(Collection<Registry.Entry> leaving) {
    Departure departure = Departure.of(leaving);
    List<Tenant> all = tenants();
    all.forEach(tenant -> tenant.stopUsing(departure));
    if (awaitUnused(all, departure)) {
      return;
    }
    all.forEach(tenant -> tenant.cancelUses(departure));
    if (!awaitUnused(all, departure)) {
      LOG.warn("bundle " + departure.bundles() + " leaves while a cancelled run still uses it");
    }
  }

  private boolean awaitUnused(List<Tenant> all, Departure departure) {
    long start = System.nanoTime();
    while (all.stream().anyMatch(tenant -> tenant.isUsing(departure))) {
      if (System.nanoTime() - start >= departureTimeout.toNanos()) {
        return false;
      }
      pause();
    }
    return true;
  }

  @Override
  public Registry get() {
    return settled(() -> {});
  }

  @Override
  public Registry settled(Runnable cancellationCheck) {
    while (isChanging()) {
      cancellationCheck.run();
      pause();
    }
    return settled;
  }

  /** An interrupt would end every pause at once, so it is put aside meanwhile. */
  private static void pause() {
    boolean interrupted = Thread.interrupted();
    LockSupport.parkNanos(POLL.toNanos());
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public boolean isCurrent(Registry snapshot) {
    return settled.equals(snapshot);
  }

  @Override
  public boolean isChanging() {
    return holds > 0;
  }

  @Override
  public synchronized void admit(Tenant tenant) {
    tenants.add(tenant);
  }

  private synchronized List<Tenant> tenants() {
    return List.copyOf(tenants);
  }
}
