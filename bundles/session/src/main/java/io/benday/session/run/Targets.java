package io.benday.session.run;

import io.benday.device.Device;
import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.internal.plugin.Offered;
import io.benday.plugin.Extension;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.compile.Configuration;
import io.benday.session.compile.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * Opens one session's targets. It remembers, by name alone, what earlier snapshots had, so that the
 * session outlives a bundle's leaving where it can, and is told plainly where it cannot.
 */
final class Targets {
  private final Configuration configuration;
  private final UnaryOperator<Registry> additions;
  private final Map<String, String> bundlesOfDevices = new HashMap<>();
  private final Map<String, Origin> bundlesOfOptions = new HashMap<>();
  private final Set<String> dispensable = new HashSet<>();
  private Set<String> provenBundles = Set.of();

  Targets(Configuration configuration, UnaryOperator<Registry> additions) {
    this.configuration = configuration;
    this.additions = additions;
  }

  /** Returns a host's snapshot with what the application has added to its runtime. */
  Registry extended(Registry snapshot) {
    return additions.apply(snapshot);
  }

  /** Opens a device, as if some bundles were not installed. */
  synchronized Target open(Registry snapshot, String deviceName, Set<String> shunned) {
    Registry registry = without(extended(snapshot), shunned);
    requireStillThere(registry, deviceName);
    Map<String, Origin> declared = bundlesOfGivenOptions(registry);
    Target target;
    try {
      target = Target.open(registry, configuration, deviceName, dispensable);
    } catch (InvalidInputException refusal) {
      throw explained(refusal, declared.keySet());
    }
    bundlesOfOptions.putAll(declared);
    dispensable.addAll(Offered.dispensableNames(registry));
    for (Registry.Entry entry : registry.entries().reversed()) {
      if (entry.extension() instanceof Device && entry.extension().name().equals(deviceName)) {
        bundlesOfDevices.put(deviceName, entry.origin().toString());
      }
    }
    return target;
  }

  private void requireStillThere(Registry registry, String deviceName) {
    String bundle = bundlesOfDevices.get(deviceName);
    if (bundle != null && registry.find(Device.class, deviceName).isEmpty()) {
      List<String> others = registry.winners(Device.class).stream().map(Extension::name).toList();
      throw new RunFailedException(
          "device '%s' has left with bundle %s, and the session has kept its state; install the bundle again%s"
              .formatted(
                  deviceName,
                  bundle,
                  others.isEmpty()
                      ? ""
                      : ", or move the session to " + String.join(" or ", others)));
    }
  }

  private Map<String, Origin> bundlesOfGivenOptions(Registry registry) {
    Map<String, Origin> bundles = Offered.options(registry);
    bundles.keySet().retainAll(configuration.options().asMap().keySet());
    return bundles;
  }

  /** An option that the session has used is no misspelling, so its bundle is named. */
  private InvalidInputException explained(InvalidInputException refusal, Set<String> declared) {
    for (Map.Entry<String, Origin> option : bundlesOfOptions.entrySet()) {
      if (!declared.contains(option.getKey()) && !dispensable.contains(option.getKey())) {
        return new InvalidInputException(
            "the session's option '%s' has left with bundle %s; install the bundle again"
                .formatted(option.getKey(), option.getValue()),
            refusal);
      }
    }
    return refusal;
  }

  /** Takes note that the session has compiled with these bundles. */
  synchronized void proved(Registry registry) {
    provenBundles = bundlesOf(registry);
  }

  /** Returns the bundles that have arrived since the session last compiled. */
  synchronized Set<String> newcomers(Registry snapshot) {
    Set<String> bundles = provenBundles.isEmpty() ? new TreeSet<>() : bundlesOf(snapshot);
    bundles.removeAll(provenBundles);
    return bundles;
  }

  private static Set<String> bundlesOf(Registry registry) {
    Set<String> bundles = new TreeSet<>();
    registry.entries().forEach(entry -> bundles.add(entry.origin().bundle()));
    return bundles;
  }

  private static Registry without(Registry registry, Set<String> bundles) {
    return bundles.isEmpty()
        ? registry
        : Registry.of(
            registry.entries().stream()
                .filter(entry -> !bundles.contains(entry.origin().bundle()))
                .toList(),
            registry.faults());
  }
}
