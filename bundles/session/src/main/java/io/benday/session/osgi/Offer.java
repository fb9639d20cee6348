package io.benday.session.osgi;

import io.benday.plugin.Extension;
import java.util.Optional;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/**
 * One service of a bundle. It has neither an extension nor a problem if it is of some other kind.
 */
record Offer(
    ServiceReference<?> reference,
    Bundle bundle,
    Optional<Extension> extension,
    Optional<String> problem) {

  static Offer of(ServiceReference<?> reference, Bundle bundle, BundleContext context) {
    if (!promisesExtension(reference, bundle)) {
      return new Offer(reference, bundle, Optional.empty(), Optional.empty());
    }
    if (context.getService(reference) instanceof Extension extension) {
      return new Offer(reference, bundle, Optional.of(extension), Optional.empty());
    }
    String problem =
        "its component %s could not be created, for a reason that the framework logs"
            .formatted(reference.getProperty("component.name"));
    return new Offer(reference, bundle, Optional.empty(), Optional.of(problem));
  }

  private static boolean promisesExtension(ServiceReference<?> reference, Bundle bundle) {
    for (String type : (String[]) reference.getProperty(Constants.OBJECTCLASS)) {
      try {
        if (Extension.class.isAssignableFrom(bundle.loadClass(type))) {
          return true;
        }
      } catch (ClassNotFoundException | LinkageError | IllegalStateException _) {
        // A kernel is of no use without its device's library, and no fault.
      }
    }
    return false;
  }

  int ranking() {
    return reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
  }
}
