package io.benday.loader.osgi;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.bundle.CollisionHook;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Bundles that are installed for a moment beside those that they would replace, and never started.
 * They do not see what they would replace, and nothing else sees them.
 */
final class StandIns implements AutoCloseable, ResolverHook {
  private static final String LOCATION = "stand-in:";

  private final Bundles bundles;
  private final Collection<Bundle> replaced;
  private final List<Bundle> installed = new ArrayList<>();
  private final ServiceRegistration<?> resolving;

  StandIns(Bundles bundles, Collection<Bundle> replaced) {
    this.bundles = bundles;
    this.replaced = replaced;
    resolving = bundles.context.registerService(ResolverHookFactory.class, _ -> this, null);
  }

  static boolean isOne(Bundle bundle) {
    return bundle.getLocation().startsWith(LOCATION);
  }

  Bundle install(PluginJar jar) throws BundleException {
    // A rebuilt jar has the name and the version of the installed one.
    CollisionHook allowTwins = (_, _, twins) -> twins.removeAll(replaced);
    ServiceRegistration<?> allowing =
        bundles.context.registerService(CollisionHook.class, allowTwins, null);
    try {
      Bundle bundle = bundles.context.installBundle(LOCATION + jar.name(), jar.open());
      installed.add(bundle);
      return bundle;
    } finally {
      allowing.unregister();
    }
  }

  @Override
  public void close() {
    resolving.unregister();
    installed.forEach(Bundles::remove);
    bundles.refresh(installed);
  }

  @Override
  public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> offers) {
    boolean isForStandIn = isOne(requirement.getRevision().getBundle());
    offers.removeIf(
        offer -> {
          Bundle provider = offer.getRevision().getBundle();
          return isForStandIn ? replaced.contains(provider) : isOne(provider);
        });
  }

  @Override
  public void filterSingletonCollisions(
      BundleCapability singleton, Collection<BundleCapability> rivals) {
    boolean isStandIn = isOne(singleton.getRevision().getBundle());
    rivals.removeIf(rival -> isStandIn || isOne(rival.getRevision().getBundle()));
  }

  @Override
  public void filterResolvable(Collection<BundleRevision> candidates) {}

  @Override
  public void end() {}
}
