package io.benday.session.osgi;

import io.benday.internal.plugin.Log;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import io.benday.session.host.LiveHost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.util.tracker.ServiceTracker;
import org.osgi.util.tracker.ServiceTrackerCustomizer;

/**
 * Makes a runtime follow the extensions that a framework's bundles publish as services.
 *
 * <p>A bundle that stops waits for the runs that use it. If it is likely to come back, as in an
 * update, the change stays open for a while, so that sessions go straight to its new version.
 */
public final class Whiteboard implements AutoCloseable {
  static final String DEPARTURE_TIMEOUT = "benday.departure.timeout";
  static final String UPDATE_TIMEOUT = "benday.update.timeout";
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);
  private static final String FILTER = "(objectClass=io.benday.*)";
  private static final Log LOG = Log.of(Whiteboard.class);

  private final BundleContext context;
  private final Duration updateTimeout;
  private final LiveHost host;
  private final Offers offers;
  private final ServiceTracker<Object, Offer> tracker;
  private final Map<Long, LiveHost.Hold> expectedBack = new HashMap<>();
  private final SynchronousBundleListener duringChange = this::bundleChanging;

  /** The framework calls this kind of listener after all synchronous ones have returned. */
  private final BundleListener afterChange = this::bundleChanged;

  private Registry published;
  private boolean closing;

  private Whiteboard(BundleContext context, Registry builtIn) throws InvalidSyntaxException {
    this.context = context;
    updateTimeout = timeout(context, UPDATE_TIMEOUT);
    host = new LiveHost(builtIn, timeout(context, DEPARTURE_TIMEOUT));
    offers = new Offers(builtIn);
    published = builtIn;
    tracker = new ServiceTracker<>(context, context.createFilter(FILTER), new Services());
  }

  /** Starts to follow a framework, whose extensions are added to those that are built in. */
  public static Whiteboard open(BundleContext context, Registry builtIn) {
    try {
      Whiteboard whiteboard = new Whiteboard(context, builtIn);
      context.addBundleListener(whiteboard.duringChange);
      context.addBundleListener(whiteboard.afterChange);
      whiteboard.tracker.open();
      return whiteboard;
    } catch (InvalidSyntaxException e) {
      throw new AssertionError(e);
    }
  }

  private static Duration timeout(BundleContext context, String property) {
    String millis = context.getProperty(property);
    if (millis != null && !millis.matches("\\d{1,12}")) {
      LOG.warn(property + " must be a number of milliseconds, not '" + millis + "'");
      return USUAL_TIMEOUT;
    }
    return millis == null ? USUAL_TIMEOUT : Duration.ofMillis(Long.parseLong(millis));
  }

  public Benday benday() {
    return Benday.following(host);
  }

  /** Takes all the framework's extensions away from the runtime. */
  @Override
  public void close() {
    context.removeBundleListener(duringChange);
    context.removeBundleListener(afterChange);
    change(
        context.getBundle(),
        () -> {
          closing = true;
          offers.clear();
        });
    tracker.close();
  }

  private void bundleChanging(BundleEvent event) {
    Bundle bundle = event.getBundle();
    switch (event.getType()) {
      case BundleEvent.STARTING -> change(bundle, () -> offers.holdBack(bundle));
      case BundleEvent.STARTED, BundleEvent.UNINSTALLED -> change(bundle, () -> {});
      case BundleEvent.STOPPING -> change(bundle, () -> offers.admit(bundle));

      default -> {}
    }
  }

  private void bundleChanged(BundleEvent event) {
    if (event.getType() == BundleEvent.STARTED && event.getBundle().getState() == Bundle.ACTIVE) {
      change(event.getBundle(), () -> offers.admit(event.getBundle()));
    }
  }

  /** Sessions are told outside the lock, as they may wait for plug-ins that call the framework. */
  private void change(Bundle changed, Runnable edit) {
    List<LiveHost.Hold> ending = new ArrayList<>();
    List<LiveHost.Hold> timed = new ArrayList<>();
    List<Registry.Entry> leaving = new ArrayList<>();
    synchronized (this) {
      edit.run();
      Registry next = offers.registryAfter(changed);
      if (!next.equals(published)) {
        ending.add(host.hold());
        host.offer(next);
        leaving.addAll(published.entries());
        leaving.removeAll(Set.copyOf(next.entries()));
        next.faults().stream()
            .filter(fault -> !published.faults().contains(fault))
            .forEach(fault -> LOG.warn(fault.toString()));
        published = next;
      }
      if (offers.takeInterruption(changed)) {
        LiveHost.Hold hold = host.hold();
        timed.add(hold);
        LiveHost.Hold earlier = expectedBack.put(changed.getBundleId(), hold);
        if (earlier != null) {
          ending.add(earlier);
        }
      }
      for (long id : List.copyOf(expectedBack.keySet())) {
        if (closing || (id == changed.getBundleId() && hasComeToRest(changed))) {
          ending.add(expectedBack.remove(id));
        }
      }
    }
    try {
      if (!leaving.isEmpty()) {
        host.drain(leaving);
      }
    } finally {
      timed.forEach(hold -> hold.releaseAfter(updateTimeout));
      ending.forEach(LiveHost.Hold::release);
    }
  }

  private boolean hasComeToRest(Bundle bundle) {
    return bundle.getState() == Bundle.UNINSTALLED || offers.isIn(bundle);
  }

  private final class Services implements ServiceTrackerCustomizer<Object, Offer> {
    @Override
    public @Nullable Offer addingService(ServiceReference<Object> reference) {
      Bundle bundle = reference.getBundle();
      if (bundle == null) {
        return null;
      }
      Offer offer = Offer.of(reference, bundle, context);
      change(offer.bundle(), () -> offers.add(offer));
      return offer;
    }

    @Override
    public void modifiedService(ServiceReference<Object> reference, Offer offer) {
      change(offer.bundle(), () -> {});
    }

    @Override
    public void removedService(ServiceReference<Object> reference, Offer offer) {
      change(offer.bundle(), () -> offers.remove(offer));
      context.ungetService(reference);
    }
  }
}
