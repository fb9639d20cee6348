package io.benday.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/** Installs jars in a framework, and says in plain words why one does not start. */
final class BundleInstaller {
  /** Makes the error for a jar that is at fault. */
  interface Blame {
    LaunchException on(Path jar, String why, @Nullable Throwable cause);
  }

  private final BundleContext context;

  BundleInstaller(BundleContext context) {
    this.context = context;
  }

  /** Installs all before it starts any, so that their order does not matter. */
  void installAndStart(List<Path> jars, Blame blame) {
    Map<Path, Bundle> installed = new LinkedHashMap<>();
    jars.forEach(jar -> installed.put(jar, install(jar, blame)));
    // One pass of the resolver over all is quicker than one for each. Starting names any failure.
    context.getBundle(0).adapt(FrameworkWiring.class).resolveBundles(installed.values());
    installed.forEach((jar, bundle) -> start(jar, bundle, blame));
  }

  private Bundle install(Path jar, Blame blame) {
    if (!Files.isRegularFile(jar)) {
      throw blame.on(jar, Files.exists(jar) ? "it is a folder, not a jar" : "no such file", null);
    }
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Manifest manifest = file.getManifest();
      if (manifest == null
          || manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME) == null) {
        throw blame.on(
            jar,
            "it is not an OSGi bundle: its manifest has no Bundle-SymbolicName; build it with bnd",
            null);
      }
      // A reference is read where it lies, and not copied to the cache.
      return context.installBundle("reference:" + jar.toRealPath().toUri());
    } catch (IOException e) {
      throw blame.on(jar, "it is not a jar that can be read: " + e.getMessage(), e);
    } catch (BundleException e) {
      throw blame.on(jar, explain(e), e);
    }
  }

  private static void start(Path jar, Bundle bundle, Blame blame) {
    try {
      if (bundle.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
        bundle.start(Bundle.START_TRANSIENT);
      }
    } catch (BundleException e) {
      throw blame.on(jar, explain(e), e);
    }
  }

  private static String explain(BundleException error) {
    String message = String.valueOf(error.getMessage());
    Matcher missing =
        Pattern.compile("missing requirement \\[.*?] ([\\w.]+); (\\S+)").matcher(message);
    if (missing.find()) {
      String what = missing.group(1).equals("osgi.wiring.package") ? "package" : "capability";
      return "it needs a %s that no installed bundle provides: %s; install the bundle that does"
          .formatted(what, missing.group(2));
    }
    if (error.getType() == BundleException.DUPLICATE_BUNDLE_ERROR) {
      return "a bundle of the same name and version is already installed";
    }
    return error.getCause() == null ? message : message + " " + error.getCause();
  }
}
