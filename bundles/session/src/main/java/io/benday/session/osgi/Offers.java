package io.benday.session.osgi;

import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.startlevel.BundleStartLevel;

/**
 * The services of each bundle, which enter and leave the registry together. For one thread.
 *
 * <p>Only active bundles count, so all of a bundle's services leave as it begins to stop. Entering
 * is harder, because Declarative Services registers them one by one after the bundle turns active.
 * A starting bundle is therefore held back until it has a service for each component that it
 * declares or, since some components never get one, until the framework says that it has started.
 */
final class Offers {
  private final Registry builtIn;
  private final Map<Bundle, List<Offer>> byBundle = new HashMap<>();
  private final Set<Bundle> heldBack = new HashSet<>();

  /** The bundles whose extensions are in, and whether each was then marked to stay started. */
  private final Map<Bundle, Boolean> present = new HashMap<>();

  private Set<Registry.Entry> lastEntries = Set.of();
  private Set<Registry.Fault> lastFaults = Set.of();
  private Registry last;

  Offers(Registry builtIn) {
    this.builtIn = builtIn;
    last = builtIn;
  }

  void add(Offer offer) {
    if (offer.bundle() != null) {
      byBundle.computeIfAbsent(offer.bundle(), _ -> new ArrayList<>()).add(offer);
    }
  }

  void remove(ServiceReference<?> reference) {
    byBundle.values().forEach(all -> all.removeIf(offer -> offer.reference().equals(reference)));
    byBundle.values().removeIf(List::isEmpty);
  }

  void clear() {
    byBundle.clear();
    present.clear();
  }

  void holdBack(Bundle bundle) {
    heldBack.add(bundle);
  }

  void admit(Bundle bundle) {
    heldBack.remove(bundle);
  }

  /** Returns whether a bundle is active, and has published all that it is going to. */
  boolean isIn(Bundle bundle) {
    int published = byBundle.getOrDefault(bundle, List.of()).size();
    return bundle.getState() == Bundle.ACTIVE
        && (!heldBack.contains(bundle) || published >= componentCount(bundle));
  }

  Registry registry() {
    Set<Registry.Entry> entries = new HashSet<>(builtIn.entries());
    Set<Registry.Fault> faults = new HashSet<>(builtIn.faults());
    for (Map.Entry<Bundle, List<Offer>> offered : byBundle.entrySet()) {
      Bundle bundle = offered.getKey();
      if (!isIn(bundle)) {
        continue;
      }
      Origin origin = originOf(bundle);
      for (Offer offer : offered.getValue()) {
        offer.problem().ifPresent(problem -> faults.add(new Registry.Fault(origin, problem)));
        if (offer.extension().isPresent()) {
          entries.add(new Registry.Entry(offer.extension().get(), origin, offer.ranking()));
          present.computeIfAbsent(bundle, Offers::isMarkedStarted);
        }
      }
    }
    if (!entries.equals(lastEntries) || !faults.equals(lastFaults)) {
      lastEntries = entries;
      lastFaults = faults;
      last = Registry.of(entries, faults);
    }
    return last;
  }

  /**
   * Returns the bundles that have left since the last call, and may well come back. A plain stop
   * takes away a bundle's mark to stay started, and an update or a refresh does not.
   */
  List<Bundle> takeInterrupted() {
    List<Bundle> interrupted = new ArrayList<>();
    for (Bundle bundle : List.copyOf(present.keySet())) {
      if (bundle.getState() != Bundle.ACTIVE) {
        boolean wasMarked = Objects.requireNonNull(present.remove(bundle));
        if (bundle.getState() != Bundle.UNINSTALLED && (!wasMarked || isMarkedStarted(bundle))) {
          interrupted.add(bundle);
        }
      }
    }
    return interrupted;
  }

  private static boolean isMarkedStarted(Bundle bundle) {
    return bundle.adapt(BundleStartLevel.class).isPersistentlyStarted();
  }

  private static Origin originOf(Bundle bundle) {
    String name = Objects.requireNonNullElseGet(bundle.getSymbolicName(), bundle::getLocation);
    return new Origin(name, bundle.getVersion().toString());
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
