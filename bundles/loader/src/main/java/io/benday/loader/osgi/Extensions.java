package io.benday.loader.osgi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.plugin.Extension;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** What a bundle declares and registers for Benday. */
final class Extensions {
  private static final Pattern SERVICE = Pattern.compile("<provide\\s+interface=\"([^\"]+)\"");
  private static final Pattern CLASS = Pattern.compile("<implementation\\s+class=\"([^\"]+)\"");

  /** Marks a component that Declarative Services does more for than to call its constructor. */
  private static final Pattern MANAGED =
      Pattern.compile(
          "<reference\\s|\\s(activate|activation-fields|init|configuration-policy|enabled|factory)=");

  private Extensions() {}

  /** Returns the classes of the extension components that need only their constructor. */
  static List<String> selfContainedClasses(Bundle bundle) {
    return descriptions(bundle).stream()
        .filter(xml -> !MANAGED.matcher(xml).find())
        .filter(xml -> all(SERVICE, xml).anyMatch(service -> isExtension(bundle, service)))
        .flatMap(xml -> all(CLASS, xml))
        .toList();
  }

  static boolean anyRegisteredBy(Bundle bundle) {
    ServiceReference<?>[] services = bundle.getRegisteredServices();
    return services != null
        && Arrays.stream(services)
            .flatMap(service -> Stream.of((String[]) service.getProperty(Constants.OBJECTCLASS)))
            .distinct()
            .anyMatch(service -> isExtension(bundle, service));
  }

  static Optional<String> faultOf(Origin bundle, Registry registry) {
    return registry.faults().stream()
        .filter(fault -> fault.origin().equals(bundle))
        .map(Registry.Fault::problem)
        .findFirst();
  }

  /** A kernel for a device that is not installed is no extension here, and no fault. */
  private static boolean isExtension(Bundle bundle, String service) {
    try {
      return service.startsWith("io.benday.")
          && Extension.class.isAssignableFrom(bundle.loadClass(service));
    } catch (ClassNotFoundException | LinkageError _) {
      return false;
    }
  }

  private static List<String> descriptions(Bundle bundle) {
    String header = bundle.getHeaders("").get("Service-Component");
    List<String> descriptions = new ArrayList<>();
    for (String path : header == null ? new String[0] : header.strip().split("\\s*,\\s*")) {
      int slash = path.lastIndexOf('/') + 1;
      Enumeration<URL> files =
          bundle.findEntries("/" + path.substring(0, slash), path.substring(slash), false);
      for (URL file : files == null ? List.<URL>of() : Collections.list(files)) {
        try (InputStream in = file.openStream()) {
          descriptions.add(new String(in.readAllBytes(), UTF_8));
        } catch (IOException _) {
          // Declarative Services reports this when the bundle starts.
        }
      }
    }
    return descriptions;
  }

  private static Stream<String> all(Pattern attribute, String xml) {
    return attribute.matcher(xml).results().map(match -> match.group(1));
  }
}
