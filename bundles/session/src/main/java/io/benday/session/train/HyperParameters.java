package io.benday.session.train;

import io.benday.error.InvalidInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * An optimizer's rule and what has been said about it.
 *
 * @param settings by name; of one name, first that for all weights and then the rest as given
 * @param constants the names of the settings that may not change
 */
public record HyperParameters(
    String rule, List<Setting> settings, Set<String> variants, Set<String> constants) {

  /** A value for the weights that the globs match, or for all others if there is no glob. */
  public record Setting(String name, List<String> globs, double value) {
    String key() {
      return globs.isEmpty() ? name : name + globs;
    }

    @Override
    public String toString() {
      return key() + "=" + value;
    }
  }

  public HyperParameters(String rule) {
    this(rule, List.of(), Set.of(), Set.of());
  }

  /** Returns a setting's value for the weights that have none of their own. */
  public Optional<Double> find(String name) {
    return settings.stream().filter(each -> each.key().equals(name)).map(Setting::value).findAny();
  }

  public HyperParameters with(Setting setting) {
    List<Setting> changed = new ArrayList<>(settings);
    int known = settings.stream().map(Setting::key).toList().indexOf(setting.key());
    if (known < 0) {
      changed.add(setting);
    } else {
      changed.set(known, setting);
    }
    changed.sort(Comparator.comparing(Setting::name).thenComparing(each -> !each.globs.isEmpty()));
    return new HyperParameters(rule, List.copyOf(changed), variants, constants);
  }

  public HyperParameters withVariant(String variant, boolean on) {
    Set<String> changed = new HashSet<>(variants);
    changed.remove(variant);
    if (on) {
      changed.add(variant);
    }
    return new HyperParameters(rule, settings, Set.copyOf(changed), constants);
  }

  /** Declares these settings constant, or with no name all that have been given. */
  public HyperParameters withConstants(List<String> names) {
    Set<String> given = new TreeSet<>(settings.stream().map(Setting::name).toList());
    for (String name : names) {
      if (!given.contains(name)) {
        throw new InvalidInputException(
            "this %s has no setting '%s' to keep constant; it has %s".formatted(rule, name, given));
      }
    }
    Set<String> changed = new HashSet<>(constants);
    changed.addAll(names.isEmpty() ? given : names);
    return new HyperParameters(rule, settings, variants, Set.copyOf(changed));
  }

  /** Refuses a successor that gives a constant another value, or none. */
  public void requireConstantsKeptBy(HyperParameters next) {
    for (String name : new TreeSet<>(constants)) {
      if (!valuesOf(name).equals(next.valuesOf(name))) {
        throw new InvalidInputException(
            "%s was declared constant, so it cannot change from %s to %s; open the session without withConstant"
                .formatted(name, valuesOf(name), next.valuesOf(name)));
      }
    }
  }

  /** Returns whether any weight has a value above 0 for a setting. */
  boolean isOn(String name) {
    return valuesOf(name).values().stream().anyMatch(value -> value > 0);
  }

  private Map<String, Double> valuesOf(String name) {
    return settings.stream()
        .filter(each -> each.name.equals(name))
        .collect(Collectors.toMap(Setting::key, Setting::value));
  }

  @Override
  public String toString() {
    return rule
        + settings
        + (variants.isEmpty() ? "" : " " + new TreeSet<>(variants))
        + (constants.isEmpty() ? "" : " with constant " + new TreeSet<>(constants));
  }
}
