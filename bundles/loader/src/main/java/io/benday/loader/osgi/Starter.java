package io.benday.loader.osgi;

import io.benday.internal.plugin.Log;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.namespace.PackageNamespace;

/** Sees started bundles into the runtime's registry. */
final class Starter {
  /** The registry follows the framework's events, which another thread delivers. */
  private static final Duration ARRIVAL_TIMEOUT = Duration.ofSeconds(10);

  private static final Duration LOOK_AGAIN = Duration.ofMillis(1);

  private final Benday benday;

  Starter(Benday benday) {
    this.benday = benday;
  }

  /** Waits until a started bundle is in the registry, or returns why it was left out. */
  Optional<String> awaitArrival(Bundle bundle) {
    Origin origin = Bundles.originOf(bundle);
    boolean offersExtensions = Extensions.anyRegisteredBy(bundle);
    long deadline = System.nanoTime() + ARRIVAL_TIMEOUT.toNanos();
    while (true) {
      Registry registry = benday.registry();
      Optional<String> fault = Extensions.faultOf(origin, registry);
      if (fault.isPresent()
          || !offersExtensions
          || registry.entries().stream().anyMatch(entry -> entry.origin().equals(origin))) {
        return fault;
      }
      if (System.nanoTime() - deadline > 0) {
        return Optional.of("its components could not be created; the framework's log says why");
      }
      LockSupport.parkNanos(LOOK_AGAIN.toNanos());
    }
  }

  static void warnIfIdle(Bundle bundle) {
    boolean exports =
        Bundles.revision(bundle).stream()
            .anyMatch(
                it -> !it.getDeclaredCapabilities(PackageNamespace.PACKAGE_NAMESPACE).isEmpty());
    if (!exports && !Extensions.anyRegisteredBy(bundle)) {
      Log.of(Starter.class)
          .warn(
              "bundle "
                  + Bundles.originOf(bundle)
                  + " offers no extension and exports no package; annotate each plug-in class"
                  + " with @Component(service = ...), and build with bnd");
    }
  }

  static String explain(BundleException error) {
    Throwable cause = Objects.requireNonNullElse(error.getCause(), error);
    return error.getType() == BundleException.ACTIVATOR_ERROR
        ? "its activator threw %s; mend that class".formatted(cause)
        : "the framework refused it: " + error.getMessage();
  }
}
