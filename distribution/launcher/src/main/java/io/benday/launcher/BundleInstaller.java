package io.benday.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/** Starts Benday's own bundles. Plug-ins come later, through the loader bundle. */
final class BundleInstaller {
  private BundleInstaller() {}

  /** Installs all before it starts any, so that their order does not matter. */
  static void installAndStart(BundleContext context, List<Path> jars) throws IOException {
    Map<Path, Bundle> installed = new LinkedHashMap<>();
    for (Path jar : jars) {
      try {
        // A reference is read where it lies, and not copied to the cache.
        installed.put(jar, context.installBundle("reference:" + jar.toRealPath().toUri()));
      } catch (BundleException e) {
        throw blame(jar, e);
      }
    }
    // One pass of the resolver over all is quicker than one for each. Starting names any failure.
    context.getBundle(0).adapt(FrameworkWiring.class).resolveBundles(installed.values());
    installed.forEach(BundleInstaller::start);
  }

  private static void start(Path jar, Bundle bundle) {
    try {
      if (bundle.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
        bundle.start();
      }
    } catch (BundleException e) {
      throw blame(jar, e);
    }
  }

  private static LaunchException blame(Path jar, BundleException error) {
    String cause = error.getCause() == null ? "" : " " + error.getCause();
    return LaunchException.cannotStart(jar + ": " + error.getMessage() + cause, error);
  }
}
