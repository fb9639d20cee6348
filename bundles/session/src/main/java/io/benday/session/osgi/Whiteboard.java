package io.benday.session.osgi;

import io.benday.plugin.Extension;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.util.tracker.ServiceTracker;
import org.osgi.util.tracker.ServiceTrackerCustomizer;

/**
 * Keeps a snapshot of the framework's {@link Extension} services, which a bundle's services enter
 * and leave together.
 *
 * <p>Only active bundles count, so all of a bundle's services leave as it begins to stop. Entering
 * is harder, because Declarative Services registers them one by one after the bundle turns active.
 * A starting bundle is therefore held back until it has a service for each component that it
 * declares or, since some components never get one, until the framework says that it has started.
 */
final class Whiteboard implements ServiceTrackerCustomizer<Object, Object> {
  private static final String FILTER =
      "(&(objectClass=io.benday.*)(!(objectClass=" + Benday.class.getName() + ")))";

  private final BundleContext context;
  private final Map<ServiceReference<?>, Extension> extensions = new HashMap<>();
  private final Set<Bundle> starting = new HashSet<>();
  private final SynchronousBundleListener duringChange = this::bundleChanging;

  /** The framework calls this kind of listener after all synchronous ones have returned. */
  private final BundleListener afterChange = this::bundleChanged;

  private @Nullable ServiceTracker<Object, Object> tracker;
  private Set<Registry.Entry> published = Set.of();
  private volatile Registry snapshot = Registry.of(List.of());

  Whiteboard(BundleContext context) {
    this.context = context;
  }

  void open() throws InvalidSyntaxException {
    context.addBundleListener(duringChange);
    context.addBundleListener(afterChange);
    tracker = new ServiceTracker<>(context, context.createFilter(FILTER), this);
    tracker.open();
  }

  void close() {
    context.removeBundleListener(duringChange);
    context.removeBundleListener(afterChange);
    Objects.requireNonNull(tracker).close();
  }

  Registry snapshot() {
    return snapshot;
  }

  @Override
  public @Nullable Object addingService(ServiceReference<Object> reference) {
    Object service = context.getService(reference);
    if (!(service instanceof Extension extension)) {
      context.ungetService(reference);
      return null;
    }
    change(() -> extensions.put(reference, extension));
    return service;
  }

  @Override
  public void modifiedService(ServiceReference<Object> reference, Object service) {
    change(() -> {});
  }

  @Override
  public void removedService(ServiceReference<Object> reference, Object service) {
    change(() -> extensions.remove(reference));
    context.ungetService(reference);
  }

  private void bundleChanging(BundleEvent event) {
    switch (event.getType()) {
      case BundleEvent.STARTING -> change(() -> starting.add(event.getBundle()));
      case BundleEvent.STOPPING -> change(() -> starting.remove(event.getBundle()));
      case BundleEvent.STARTED -> change(() -> {});
      default -> {}
    }
  }

  private void bundleChanged(BundleEvent event) {
    if (event.getType() == BundleEvent.STARTED && event.getBundle().getState() == Bundle.ACTIVE) {
      change(() -> starting.remove(event.getBundle()));
    }
  }

  /** Makes a new snapshot only if its entries differ, since every session then recompiles. */
  private synchronized void change(Runnable edit) {
    edit.run();
    Map<Bundle, List<Registry.Entry>> byBundle = new HashMap<>();
    extensions.forEach(
        (reference, extension) -> {
          Bundle bundle = reference.getBundle();
          if (bundle != null && bundle.getState() == Bundle.ACTIVE) {
            byBundle
                .computeIfAbsent(bundle, _ -> new ArrayList<>())
                .add(new Registry.Entry(extension, originOf(bundle), rankingOf(reference)));
          }
        });
    Set<Registry.Entry> entries = new HashSet<>();
    byBundle.forEach(
        (bundle, offered) -> {
          if (!starting.contains(bundle) || offered.size() >= componentCount(bundle)) {
            entries.addAll(offered);
          }
        });
    if (!entries.equals(published)) {
      published = entries;
      snapshot = Registry.of(entries);
    }
  }

  private static Origin originOf(Bundle bundle) {
    String name = Objects.requireNonNullElseGet(bundle.getSymbolicName(), bundle::getLocation);
    return new Origin(name, bundle.getVersion().toString());
  }

  private static int rankingOf(ServiceReference<?> reference) {
    return reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer ranking
        ? ranking
        : 0;
  }

  /** A header with a wildcard does not say how many there are. */
  private static int componentCount(Bundle bundle) {
    String header = bundle.getHeaders("").get("Service-Component");
    if (header == null) {
      return 0;
    }
    return header.contains("*") ? Integer.MAX_VALUE : header.split(",", -1).length;
  }
}
