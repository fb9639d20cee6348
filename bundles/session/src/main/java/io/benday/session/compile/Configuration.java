package io.benday.session.compile;

import io.benday.device.Device;
import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Replicas;
import io.benday.pass.Pattern;
import io.benday.pass.PatternDriver;
import io.benday.pass.Patterns;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import io.benday.plugin.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a user chose for a session, as plain data.
 *
 * @param device empty where the user leaves the choice to the session
 */
public record Configuration(Optional<String> device, Options options, Patterns patterns) {
  /** Devices read this by its name. It is declared here so that every device accepts it. */
  public static final Option<Long> THREADS = Option.integer("threads", 0, 0);

  public static final Option<Long> PLAN_CACHE_SIZE = Option.integer("planCacheSize", 32, 1);
  public static final Option<Long> ACCUMULATION = Option.integer("accumulationFactor", 1, 1);
  static final Option<Boolean> VERIFY_PASSES = Option.flag("verifyPasses", false);

  private static final String USUAL_DEVICE = "cpu";

  /** Returns the device asked for; else the usual one, or failing that the highest ranked. */
  public String deviceName(Registry registry) {
    return device
        .or(() -> registry.find(Device.class, USUAL_DEVICE).map(Device::name))
        .or(() -> registry.all(Device.class).stream().findFirst().map(Device::name))
        .orElse(USUAL_DEVICE);
  }

  /** Returns the number of micro-batches in a batch. */
  public int accumulation() {
    return Math.clamp(options.get(ACCUMULATION), 1, Integer.MAX_VALUE);
  }

  public int replicas() {
    return Replicas.count(options);
  }

  /**
   * Refuses an option or a pattern that no installed bundle knows, and an option's bad value.
   *
   * @param excused names whose bundles the session can do without
   */
  void check(Registry registry, Set<String> excused) {
    List<Option<?>> known =
        new ArrayList<>(
            List.of(
                THREADS,
                PLAN_CACHE_SIZE,
                ACCUMULATION,
                Replicas.COUNT,
                VERIFY_PASSES,
                PatternDriver.MAX_REWRITES));
    registry.all(Extension.class).forEach(extension -> known.addAll(extension.options()));
    requireKnown(
        "option",
        without(options.asMap().keySet(), excused),
        known.stream().map(Option::name).toList());
    known.forEach(options::get);
    requireKnown(
        "pattern or transform", without(patterns.namesChanged(), excused), passNames(registry));
  }

  private static Set<String> without(Set<String> names, Set<String> excused) {
    Set<String> rest = new TreeSet<>(names);
    rest.removeAll(excused);
    return rest;
  }

  static List<String> passNames(Registry registry) {
    List<Extension> passes = new ArrayList<>(registry.all(Pattern.class));
    passes.addAll(registry.all(Transform.class));
    return namesOf(passes);
  }

  Configuration enabling(String pass) {
    return new Configuration(device, options, patterns.enable(pass));
  }

  static List<String> namesOf(List<? extends Extension> extensions) {
    return extensions.stream().map(Extension::name).toList();
  }

  static void requireKnown(String kind, Set<String> given, List<String> known) {
    Set<String> unknown = new TreeSet<>(given);
    known.forEach(unknown::remove);
    if (!unknown.isEmpty()) {
      String choices =
          known.isEmpty()
              ? "no bundle that provides one is installed"
              : "the known ones are " + String.join(", ", new TreeSet<>(known));
      throw new InvalidInputException(
          "there is no %s named '%s'; %s".formatted(kind, String.join("' or '", unknown), choices));
    }
  }
}
