package io.benday.loader.osgi;

import io.benday.internal.plugin.Log;
import io.benday.plugin.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/** The bundles of a framework, and the steps that changes to them are made of. */
final class Bundles {
  /** The runtime and whatever drives it. Restarting one would pull the floor from the caller. */
  private static final Set<String> CORE =
      Set.of("io.benday.session", "io.benday.loader", "io.benday.cli");

  /** How often a wait for the framework looks whether it still runs. */
  private static final long PATIENCE_MILLIS = 200;

  final BundleContext context;
  private final Bundle system;

  Bundles(BundleContext context) {
    this.context = context;
    system = context.getBundle(Constants.SYSTEM_BUNDLE_LOCATION);
  }

  /** Leaves out those that are only being rehearsed. */
  List<Bundle> all() {
    return Arrays.stream(context.getBundles()).filter(bundle -> !StandIns.isOne(bundle)).toList();
  }

  Optional<Bundle> named(String name) {
    return all().stream()
        .filter(bundle -> originOf(bundle).bundle().equals(name))
        .max(Comparator.comparing(Bundle::getVersion));
  }

  /** Says whether a bundle is of the core, or is needed by it. */
  boolean isEssential(Bundle bundle) {
    Set<Bundle> essential = new HashSet<>(Set.of(system));
    Deque<Bundle> todo = new ArrayDeque<>();
    all().stream().filter(it -> CORE.contains(originOf(it).bundle())).forEach(todo::add);
    while (!todo.isEmpty()) {
      Bundle next = todo.remove();
      BundleWiring wiring = next.adapt(BundleWiring.class);
      if (essential.add(next) && wiring != null) {
        wiring.getRequiredWires(null).forEach(wire -> todo.add(wire.getProvider().getBundle()));
      }
    }
    return essential.contains(bundle);
  }

  /** Returns the other bundles that use these, directly or not. */
  List<Bundle> dependentsOf(Collection<Bundle> bundles) {
    return wiring().getDependencyClosure(bundles).stream()
        .filter(bundle -> !bundles.contains(bundle))
        .sorted()
        .toList();
  }

  void resolve(Collection<Bundle> bundles) {
    wiring().resolveBundles(bundles);
  }

  /** Lets go of the old class loaders, and restarts the dependents on the new ones. */
  void refresh(Collection<Bundle> bundles) {
    if (bundles.isEmpty()) {
      return;
    }
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    wiring().refreshBundles(bundles, _ -> done.complete(true));
    while (!done.copy().completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS).join()) {
      if (system.getState() != Bundle.ACTIVE && system.getState() != Bundle.STARTING) {
        return;
      }
    }
  }

  /** Stops a bundle so that runs wait for it to come back. */
  static void pause(Bundle bundle) {
    try {
      bundle.stop(Bundle.STOP_TRANSIENT);
    } catch (BundleException e) {
      warn(bundle, e);
    }
  }

  /** Stops a bundle so that no run waits for it. */
  static void stop(Bundle bundle) {
    try {
      if (bundle.getState() == Bundle.ACTIVE) {
        // Only the end of a lasting start can be told from a pause.
        bundle.start();
      }
      bundle.stop();
    } catch (BundleException e) {
      warn(bundle, e);
    }
  }

  static void remove(Bundle bundle) {
    stop(bundle);
    try {
      bundle.uninstall();
    } catch (BundleException e) {
      warn(bundle, e);
    }
  }

  /** Packs an installed bundle again, since the jar that it came from may be gone. */
  static byte[] jarOf(Bundle bundle) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      Deque<String> todo = new ArrayDeque<>(entriesIn(bundle, "/"));
      while (!todo.isEmpty()) {
        String path = todo.remove();
        jar.putNextEntry(new ZipEntry(path));
        if (path.endsWith("/")) {
          todo.addAll(entriesIn(bundle, path));
        } else {
          try (InputStream in = bundle.getEntry(path).openStream()) {
            in.transferTo(jar);
          }
        }
      }
    }
    return bytes.toByteArray();
  }

  static Origin originOf(Bundle bundle) {
    String name = Objects.requireNonNullElseGet(bundle.getSymbolicName(), bundle::getLocation);
    return new Origin(name, bundle.getVersion().toString());
  }

  /** Returns nothing for a bundle that has been uninstalled. */
  static Optional<BundleRevision> revision(Bundle bundle) {
    return Optional.ofNullable(bundle.adapt(BundleRevision.class));
  }

  private static List<String> entriesIn(Bundle bundle, String folder) {
    Enumeration<String> paths = bundle.getEntryPaths(folder);
    return paths == null ? List.of() : Collections.list(paths);
  }

  /** A bundle whose activator throws as it stops is stopped all the same. */
  private static void warn(Bundle bundle, BundleException error) {
    Log.of(Bundles.class)
        .warn(
            "bundle %s did not leave cleanly: %s"
                .formatted(originOf(bundle), Objects.requireNonNullElse(error.getCause(), error)));
  }

  private FrameworkWiring wiring() {
    return system.adapt(FrameworkWiring.class);
  }
}
