package io.benday.loader.osgi;

import io.benday.loader.osgi.Refusal.Until;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleRequirement;

/** Finds what is wrong with bundles that are installed but not started, while no run sees them. */
final class Rehearsal {
  private static final String API_CLASS = Extension.class.getName().replace('.', '/') + ".class";

  private Rehearsal() {}

  /**
   * Checks bundles that are to arrive together.
   *
   * @param replaced the bundle that each jar would update, if any
   */
  static void check(
      Bundles bundles, Map<PluginJar, Bundle> arriving, Map<PluginJar, Bundle> replaced)
      throws Refusal {
    List<Bundle> afterwards = new ArrayList<>(bundles.all());
    afterwards.removeAll(replaced.values());
    afterwards.addAll(arriving.values());
    Requirements requirements = new Requirements(afterwards);
    for (Map.Entry<PluginJar, Bundle> arrival : arriving.entrySet()) {
      Optional<BundleRequirement> unmet = requirements.firstUnmet(arrival.getValue());
      if (unmet.isPresent()) {
        throw arrival.getKey().refusal(Until.OTHERS_CHANGE, requirements.explain(unmet.get()));
      }
    }
    for (Map.Entry<PluginJar, Bundle> update : replaced.entrySet()) {
      for (Bundle dependent : bundles.dependentsOf(List.of(update.getValue()))) {
        Optional<BundleRequirement> unmet = requirements.firstUnmet(dependent);
        if (unmet.isPresent() && !replaced.containsValue(dependent)) {
          String why =
              "bundle %s needs %s, which this version lacks; update both together, or uninstall that"
                  .formatted(Bundles.originOf(dependent), Requirements.describe(unmet.get()));
          throw update.getKey().refusal(Until.OTHERS_CHANGE, why);
        }
      }
    }
    bundles.resolve(arriving.values());
    for (Map.Entry<PluginJar, Bundle> arrival : arriving.entrySet()) {
      Bundle bundle = arrival.getValue();
      if (bundle.getEntry(API_CLASS) != null) {
        throw arrival
            .getKey()
            .refusal(
                "it holds its own copy of Benday's classes; give its Benday dependencies the scope"
                    + " 'provided', and leave them out of the jar",
                null);
      }
      // Starting names any subtler objection of the resolver. Extensions may count on an activator.
      if (bundle.getState() == Bundle.RESOLVED
          && bundle.getHeaders("").get(Constants.BUNDLE_ACTIVATOR) == null) {
        createExtensions(arrival.getKey(), bundle);
      }
    }
  }

  /** Creates a bundle's extensions to see whether that works, and drops them. */
  static void createExtensions(PluginJar jar, Bundle bundle) throws Refusal {
    List<Registry.Entry> entries = new ArrayList<>();
    for (String name : Extensions.selfContainedClasses(bundle)) {
      try {
        if (bundle.loadClass(name).getConstructor().newInstance() instanceof Extension extension) {
          entries.add(new Registry.Entry(extension, jar.origin, 0));
        }
      } catch (InvocationTargetException | ExceptionInInitializerError e) {
        Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
        throw jar.refusal("creating %s threw %s; mend that class".formatted(name, cause), cause);
      } catch (ReflectiveOperationException | LinkageError e) {
        throw jar.refusal(
            ("%s cannot be created: %s; it must be a public class with a public constructor that"
                    + " takes nothing, and the bundle must hold or import every class that it uses")
                .formatted(name, e),
            e);
      }
    }
    Optional<String> fault = Extensions.faultOf(jar.origin, Registry.of(entries));
    if (fault.isPresent()) {
      throw jar.refusal(fault.get() + "; mend that class", null);
    }
  }
}
