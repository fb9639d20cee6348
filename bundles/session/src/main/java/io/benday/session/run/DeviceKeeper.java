package io.benday.session.run;

import io.benday.device.State;
import io.benday.error.BendayException;
import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.internal.plugin.Log;
import io.benday.plugin.Registry;
import io.benday.session.host.Departure;
import io.benday.session.host.Host;
import io.benday.session.host.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a session's device open for the host's current snapshot. When that changes, or the session
 * moves, the device is retired: calls in flight end on it, and new ones get another.
 */
final class DeviceKeeper implements Tenant {
  private static final Log LOG = Log.of(DeviceKeeper.class);

  private final Host host;
  private final Targets targets;
  private final State state;

  /** The current device, and the retired ones that calls still use. */
  private final List<OpenDevice> open = new ArrayList<>();

  private volatile @Nullable OpenDevice current;
  private volatile String deviceName;
  private volatile boolean closed;

  /** Why the state may be out of date. An exception would keep its plug-in's classes alive. */
  private @Nullable String failedWriteBack;

  DeviceKeeper(Host host, Targets targets, State state, String deviceName) {
    this.host = host;
    this.targets = targets;
    this.state = state;
    this.deviceName = deviceName;
    host.admit(this);
  }

  String deviceName() {
    return deviceName;
  }

  /** Returns the device for a new call, which must {@link #leave} it. */
  OpenDevice enter(Runnable cancellationCheck) {
    OpenDevice known = current;
    if (known != null && host.isCurrent(known.snapshot) && known.enter()) {
      return known;
    }
    return whenSettled(
        cancellationCheck,
        snapshot -> {
          OpenDevice device = current;
          if (device == null || !device.snapshot.equals(snapshot)) {
            retire();
            reportFailedWriteBack();
            device = openOrShun(snapshot);
            current = device;
          }
          device.enter(); // The session's own use keeps it open.
          return device;
        });
  }

  void leave(OpenDevice device) {
    if (device.leave()) {
      shut(device);
    }
  }

  /** A departure takes this lock before it looks at the session, so it misses no new device. */
  private OpenDevice whenSettled(
      Runnable cancellationCheck, Function<Registry, OpenDevice> opener) {
    while (true) {
      requireOpen();
      Registry snapshot = host.settled(cancellationCheck);
      synchronized (this) {
        requireOpen();
        if (isSettledAt(snapshot)) {
          return opener.apply(snapshot);
        }
      }
      cancellationCheck.run();
    }
  }

  private boolean isSettledAt(Registry snapshot) {
    return !host.isChanging() && host.isCurrent(snapshot);
  }

  private OpenDevice openOn(Registry snapshot, String name, Set<String> shunned) {
    OpenDevice device = new OpenDevice(snapshot, targets.open(snapshot, name, shunned), state);
    open.add(device);
    return device;
  }

  private OpenDevice openOrShun(Registry snapshot) {
    try {
      return openOn(snapshot, deviceName, Set.of());
    } catch (RunFailedException fault) {
      return withoutNewcomers(snapshot, deviceName, fault, device -> device);
    }
  }

  /**
   * Compiles on a device that the caller has entered. If that fails through a plug-in's fault, and
   * succeeds without the bundles that have just arrived, the session goes on without them.
   *
   * @throws Superseded if the call must start again on another device
   */
  <T> T compile(OpenDevice device, Function<OpenDevice, T> work) {
    try {
      return whileHostHolds(device, () -> work.apply(device));
    } catch (RunFailedException fault) {
      if (device.equals(current)) {
        replace(device, withoutNewcomers(device.snapshot, device.target.deviceName(), fault, work));
      }
      throw new Superseded();
    }
  }

  private <T> T whileHostHolds(OpenDevice device, Supplier<T> work) {
    device.beginCompiling();
    try {
      if (!isSettledAt(device.snapshot)) {
        throw new Superseded();
      }
      T result = work.get();
      targets.proved(device.target.ops().registry());
      return result;
    } finally {
      device.endCompiling();
    }
  }

  private OpenDevice withoutNewcomers(
      Registry snapshot, String name, RunFailedException fault, Function<OpenDevice, ?> trial) {
    Set<String> newcomers = targets.newcomers(snapshot);
    if (newcomers.isEmpty()) {
      throw fault;
    }
    try {
      OpenDevice device = tried(openIfSettled(snapshot, name, newcomers), trial);
      LOG.warn(
          "a session goes on without bundle %s: %s"
              .formatted(String.join(" and ", newcomers), fault.getMessage()));
      return device;
    } catch (RunCancelledException e) {
      throw e;
    } catch (BendayException _) {
      throw fault;
    }
  }

  private synchronized OpenDevice openIfSettled(
      Registry snapshot, String name, Set<String> shunned) {
    if (!isSettledAt(snapshot)) {
      throw new Superseded();
    }
    return openOn(snapshot, name, shunned);
  }

  /** Returns a device that is not current yet, if it passes a trial, and closes it otherwise. */
  private OpenDevice tried(OpenDevice device, Function<OpenDevice, ?> trial) {
    boolean passed = false;
    try {
      whileHostHolds(device, () -> trial.apply(device));
      passed = true;
      return device;
    } finally {
      if (!passed) {
        leave(device);
      }
    }
  }

  /** Puts a device in the place of one that may have been replaced already. */
  private synchronized void replace(OpenDevice old, OpenDevice next) {
    if (old.equals(current)) {
      retire();
      adopt(next);
    } else {
      leave(next);
    }
  }

  /** The host may have told of a change while the device was on trial, and not current. */
  private void adopt(OpenDevice next) {
    current = next;
    if (closed || !isSettledAt(next.snapshot)) {
      retire();
    }
  }

  /** Changes device, if the new one passes a trial. */
  void moveTo(String name, Runnable cancellationCheck, Function<OpenDevice, ?> trial) {
    while (true) {
      try {
        OpenDevice next =
            whenSettled(cancellationCheck, snapshot -> openOn(snapshot, name, Set.of()));
        try {
          tried(next, trial);
        } catch (RunFailedException fault) {
          next = withoutNewcomers(next.snapshot, name, fault, trial);
        }
        synchronized (this) {
          retire();
          deviceName = name;
          adopt(next);
          reportFailedWriteBack();
        }
        return;
      } catch (Superseded _) {
        cancellationCheck.run();
      }
    }
  }

  /** Brings the state up to date. */
  synchronized void writeBack() {
    reportFailedWriteBack();
    open.forEach(OpenDevice::writeBack);
  }

  /** No device closes meanwhile, as it would write its older copy over the edit. */
  synchronized void editState(Runnable edit) {
    writeBack();
    edit.run();
    open.forEach(OpenDevice::stateChanged);
  }

  /**
   * Lets a run that has the turn see the last one's updates. A retired device may still have calls,
   * and so it and its successor may each hold a copy of the state.
   */
  synchronized void shareState() {
    if (open.size() > 1) {
      editState(() -> {});
    }
  }

  synchronized void forget(Program program) {
    open.forEach(device -> device.forget(program));
  }

  /** Cancels the calls in flight. The last of them to stop closes the device. */
  synchronized void close() {
    closed = true;
    retire();
    reportFailedWriteBack();
  }

  void requireOpen() {
    if (closed) {
      throw new RunCancelledException("the session is closed");
    }
  }

  private void retire() {
    OpenDevice device = current;
    current = null;
    if (device != null) {
      leave(device);
    }
  }

  /** Whoever leaves last may be a departing bundle's thread, so a failure is kept for the user. */
  private synchronized void shut(OpenDevice device) {
    try {
      device.close();
    } catch (BendayException e) {
      failedWriteBack = e.getMessage();
    } finally {
      open.remove(device);
    }
  }

  private void reportFailedWriteBack() {
    String why = failedWriteBack;
    failedWriteBack = null;
    if (why != null) {
      throw new RunFailedException(why + " as it closed; the session may lack its last updates");
    }
  }

  @Override
  public synchronized void stopUsing(Departure departure) {
    OpenDevice device = current;
    if (device != null && device.uses(departure)) {
      retire();
    }
  }

  @Override
  public synchronized boolean isUsing(Departure departure) {
    return open.stream().anyMatch(device -> device.uses(departure));
  }

  @Override
  public synchronized void cancelUses(Departure departure) {
    String why = "the run was cancelled, as bundle " + departure.bundles() + " had to leave";
    open.stream().filter(device -> device.uses(departure)).forEach(device -> device.cancel(why));
  }

  @Override
  public synchronized void dropOutdated() {
    OpenDevice device = current;
    if (device != null && !host.isCurrent(device.snapshot)) {
      retire();
    }
  }
}
