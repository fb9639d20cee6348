package io.benday.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.internal.plugin.Log;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.Spliterator;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds extensions without OSGi. It reads each jar's manifest and component descriptions for the
 * bundle's name and the service's ranking, so that both hosts choose the same winner.
 */
final class ClassPathScan {
  private static final Pattern RANKING =
      Pattern.compile("name=\"service\\.ranking\"[^>]*value=\"(-?\\d+)\"");

  private final Map<String, Origin> originsByRoot = new HashMap<>();
  private final Map<String, Optional<String>> rootsBySource = new HashMap<>();

  private final List<Registry.Entry> entries = new ArrayList<>();
  private final List<Registry.Fault> faults = new ArrayList<>();

  private ClassPathScan() {}

  static Registry of(ClassLoader loader) {
    ClassPathScan scan = new ClassPathScan();
    Spliterator<ServiceLoader.Provider<Extension>> providers =
        ServiceLoader.load(Extension.class, loader).stream().spliterator();
    Set<String> failures = new HashSet<>();
    for (boolean more = true; more; ) {
      try {
        more = providers.tryAdvance(scan::add);
      } catch (ServiceConfigurationError | LinkageError e) {
        // The loader goes on to the next provider, unless it cannot even list them.
        more = failures.add(e.toString());
        if (!lacksOptionalLibrary(e)) {
          Log.of(Registry.class).warn("a plug-in's class is left out: " + withCause(e));
        }
      }
    }
    Registry registry = Registry.of(scan.entries, scan.faults);
    registry.faults().forEach(fault -> Log.of(Registry.class).warn(fault.toString()));
    return registry;
  }

  private void add(ServiceLoader.Provider<Extension> provider) {
    Class<?> type = provider.type();
    try {
      entries.add(new Registry.Entry(provider.get(), origin(type), ranking(type)));
    } catch (ServiceConfigurationError | LinkageError e) {
      faults.add(new Registry.Fault(origin(type), withCause(e)));
    }
  }

  /** A kernel is of no use without its device's library, and no fault. */
  private static boolean lacksOptionalLibrary(Throwable error) {
    Throwable cause = error instanceof ServiceConfigurationError ? error.getCause() : error;
    return cause instanceof NoClassDefFoundError missing
        && String.valueOf(missing.getMessage()).startsWith("io/benday/");
  }

  private static String withCause(Throwable error) {
    return error.getMessage() + (error.getCause() == null ? "" : ": " + error.getCause());
  }

  private Origin origin(Class<?> type) {
    Origin unnamed = new Origin(type.getPackageName(), "0.0.0");
    return rootOf(type)
        .map(root -> originsByRoot.computeIfAbsent(root, _ -> fromManifest(root, unnamed)))
        .orElse(unnamed);
  }

  /** Returns the address of a class's jar or folder. It takes a search of all, so it is kept. */
  private Optional<String> rootOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null || source.getLocation() == null
        ? findRoot(type)
        : rootsBySource.computeIfAbsent(source.getLocation().toString(), _ -> findRoot(type));
  }

  private static Optional<String> findRoot(Class<?> type) {
    String path = type.getName().replace('.', '/') + ".class";
    return Optional.of(String.valueOf(type.getResource("/" + path)))
        .filter(address -> address.endsWith(path))
        .map(address -> address.substring(0, address.length() - path.length()));
  }

  private static Origin fromManifest(String root, Origin unnamed) {
    try (InputStream in = URI.create(root + "META-INF/MANIFEST.MF").toURL().openStream()) {
      Attributes headers = new Manifest(in).getMainAttributes();
      return new Origin(
          Objects.requireNonNullElse(headers.getValue("Bundle-SymbolicName"), unnamed.bundle()),
          Objects.requireNonNullElse(headers.getValue("Bundle-Version"), unnamed.version()));
    } catch (IOException | IllegalArgumentException _) {
      return unnamed; // A plain jar or folder of classes is a fine plug-in too.
    }
  }

  private int ranking(Class<?> type) {
    Optional<String> root = rootOf(type);
    if (root.isEmpty()) {
      return 0;
    }
    try (InputStream in =
        URI.create(root.get() + "OSGI-INF/" + type.getName() + ".xml").toURL().openStream()) {
      Matcher ranking = RANKING.matcher(new String(in.readAllBytes(), UTF_8));
      return ranking.find() ? Integer.parseInt(ranking.group(1)) : 0;
    } catch (IOException | IllegalArgumentException _) {
      return 0;
    }
  }
}
