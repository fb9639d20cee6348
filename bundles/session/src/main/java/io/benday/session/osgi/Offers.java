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
  /** What one bundle adds to the registry. */
  private record Share(List<Registry.Entry> entries, List<Registry.Fault> faults) {
    static final Share NONE = new Share(List.of(), List.of());
  }

  private final Registry builtIn;
  private final Map<Bundle, List<Offer>> byBundle = new HashMap<>();
  private final Set<Bundle> heldBack = new HashSet<>();

  /** The bundles whose extensions are in, and whether each was then marked to stay started. */
  private final Map<Bundle, Boolean> present = new HashMap<>();

  private final Map<Bundle, Share> shares = new HashMap<>();
  private Registry registry;

  Offers(Registry builtIn) {
    this.builtIn = builtIn;
    registry = builtIn;
  }

  void add(Offer offer) {
    byBundle.computeIfAbsent(offer.bundle(), _ -> new ArrayList<>()).add(offer);
  }

  void remove(Offer offer) {
    List<Offer> offers = byBundle.get(offer.bundle());
    if (offers != null && offers.remove(offer) && offers.isEmpty()) {
      byBundle.remove(offer.bundle());
    }
  }

  void clear() {
    byBundle.clear();
    present.clear();
    shares.clear();
    registry = builtIn;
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

  /** Returns the registry after a change to one bundle, which is the same object if it had none. */
  Registry registryAfter(Bundle bundle) {
    Share share = isIn(bundle) ? shareOf(bundle) : Share.NONE;
    if (!share.entries.isEmpty()) {
      present.computeIfAbsent(bundle, Offers::isMarkedStarted);
    }
    if (!share.equals(shares.getOrDefault(bundle, Share.NONE))) {
      shares.put(bundle, share);
      shares.values().removeIf(Share.NONE::equals);
      List<Registry.Entry> entries = new ArrayList<>(builtIn.entries());
      List<Registry.Fault> faults = new ArrayList<>(builtIn.faults());
      for (Share each : shares.values()) {
        entries.addAll(each.entries);
        faults.addAll(each.faults);
      }
      registry = Registry.of(entries, faults);
    }
    return registry;
  }

  private Share shareOf(Bundle bundle) {
    Origin origin = originOf(bundle);
    Share share = new Share(new ArrayList<>(), new ArrayList<>());
    for (Offer offer : byBundle.getOrDefault(bundle, List.of())) {
      offer.problem().ifPresent(problem -> share.faults.add(new Registry.Fault(origin, problem)));
      offer
          .extension()
          .ifPresent(it -> share.entries.add(new Registry.Entry(it, origin, offer.ranking())));
    }
    return share;
  }

  /**
   * Returns, once, whether a bundle has left and may well come back. A plain stop takes away a
   * bundle's mark to stay started, and an update or a refresh does not.
   */
  boolean takeInterruption(Bundle bundle) {
    Boolean wasMarked = bundle.getState() == Bundle.ACTIVE ? null : present.remove(bundle);
    return wasMarked != null
        && bundle.getState() != Bundle.UNINSTALLED
        && (!wasMarked || isMarkedStarted(bundle));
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
