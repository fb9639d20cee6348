package io.benday.loader.osgi;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.namespace.ExecutionEnvironmentNamespace;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.resource.Namespace;

/** Finds what a bundle needs and a set of bundles does not offer, and says it in plain words. */
final class Requirements {
  private static final String PACKAGE = PackageNamespace.PACKAGE_NAMESPACE;
  private static final Pattern PACKAGE_NAME = Pattern.compile(PACKAGE + "=([^)]+)");
  private static final Pattern LOWEST = Pattern.compile("(?<!!)\\(version>?=([^)]+)");
  private static final Pattern BELOW = Pattern.compile("!\\(version>=([^)]+)");

  private final List<BundleCapability> offered;

  Requirements(Collection<Bundle> providers) {
    offered =
        providers.stream()
            .flatMap(bundle -> Bundles.revision(bundle).stream())
            .flatMap(revision -> revision.getDeclaredCapabilities(null).stream())
            .toList();
  }

  Optional<BundleRequirement> firstUnmet(Bundle bundle) {
    return Bundles.revision(bundle).stream()
        .flatMap(revision -> revision.getDeclaredRequirements(null).stream())
        .filter(Requirements::isMandatory)
        .filter(requirement -> offered.stream().noneMatch(offer -> meets(offer, requirement)))
        .findFirst();
  }

  /** Returns the cause and the mend, in words that follow the bundle's name. */
  String explain(BundleRequirement unmet) {
    if (unmet
        .getNamespace()
        .equals(ExecutionEnvironmentNamespace.EXECUTION_ENVIRONMENT_NAMESPACE)) {
      return needsJava(find(LOWEST, unmet).orElse(filterOf(unmet)));
    }
    String name = find(PACKAGE_NAME, unmet).orElse("");
    List<BundleCapability> others =
        offered.stream().filter(offer -> name.equals(offer.getAttributes().get(PACKAGE))).toList();
    if (others.isEmpty()) {
      return "it needs %s, which no installed bundle provides; install the bundle that does"
          .formatted(describe(unmet));
    }
    Object here = others.getFirst().getAttributes().get("version");
    return name.startsWith("io.benday.")
        ? "it was built for another version of Benday's API: it needs %s, and version %s is here; build it against this Benday"
            .formatted(describe(unmet), here)
        : "it needs %s, and %s has version %s; install versions that match"
            .formatted(describe(unmet), others.getFirst().getRevision().getSymbolicName(), here);
  }

  static String describe(BundleRequirement requirement) {
    return find(PACKAGE_NAME, requirement)
        .map(name -> "package " + name + versions(requirement))
        .orElse(requirement.getNamespace() + " " + filterOf(requirement));
  }

  static String needsJava(String release) {
    int here = Runtime.version().feature();
    return "it was compiled for Java %s, and this is Java %d; compile it with --release %d"
        .formatted(release, here, here);
  }

  private static String versions(BundleRequirement requirement) {
    Optional<String> below = find(BELOW, requirement);
    return find(LOWEST, requirement)
        .map(
            lowest ->
                " at version %s or later%s"
                    .formatted(lowest, below.map(limit -> " but below " + limit).orElse("")))
        .orElse("");
  }

  private static boolean meets(BundleCapability offer, BundleRequirement requirement) {
    return offer.getNamespace().equals(requirement.getNamespace()) && requirement.matches(offer);
  }

  private static boolean isMandatory(BundleRequirement requirement) {
    return has(
            requirement, Namespace.REQUIREMENT_RESOLUTION_DIRECTIVE, Namespace.RESOLUTION_MANDATORY)
        && has(requirement, Namespace.REQUIREMENT_EFFECTIVE_DIRECTIVE, Namespace.EFFECTIVE_RESOLVE);
  }

  private static boolean has(BundleRequirement requirement, String directive, String byDefault) {
    return requirement.getDirectives().getOrDefault(directive, byDefault).equals(byDefault);
  }

  private static Optional<String> find(Pattern part, BundleRequirement requirement) {
    Matcher matcher = part.matcher(filterOf(requirement));
    return matcher.find() ? Optional.of(matcher.group(1)) : Optional.empty();
  }

  private static String filterOf(BundleRequirement requirement) {
    return requirement.getDirectives().getOrDefault(Namespace.REQUIREMENT_FILTER_DIRECTIVE, "");
  }
}
