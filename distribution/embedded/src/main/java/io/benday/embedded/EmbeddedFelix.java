package io.benday.embedded;

import io.benday.error.InvalidInputException;
import io.benday.internal.plugin.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.apache.felix.framework.util.FelixConstants;
import org.apache.felix.scr.impl.Activator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/** A Felix whose system bundle is the class path, with Declarative Services running in it. */
final class EmbeddedFelix implements AutoCloseable {
  private static final String DECLARATIVE_SERVICES =
      "osgi.extender;osgi.extender=osgi.component;version:Version=1.5";
  private static final long STOP_TIMEOUT_MILLIS = 30_000;

  private final Path cache;
  private final Felix felix;
  private final Thread cleanUp = new Thread(this::deleteCache);

  EmbeddedFelix(List<String> exports, Map<String, String> properties) throws IOException {
    cache = Files.createTempDirectory("benday-felix-");
    Map<String, Object> configuration = new HashMap<>();
    // A plug-in sees only what it imports, and the JVM's URL handlers stay the application's.
    configuration.put(FelixConstants.IMPLICIT_BOOT_DELEGATION_PROP, "false");
    configuration.put(FelixConstants.SERVICE_URLHANDLERS_PROP, "false");
    configuration.putAll(properties);
    configuration.put(Constants.FRAMEWORK_STORAGE, cache.toString());
    configuration.put(FelixConstants.SYSTEMBUNDLE_ACTIVATORS_PROP, List.of(new Activator()));
    extend(configuration, Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, exports);
    extend(
        configuration, Constants.FRAMEWORK_SYSTEMCAPABILITIES_EXTRA, List.of(DECLARATIVE_SERVICES));
    felix = new Felix(configuration);
    Runtime.getRuntime().addShutdownHook(cleanUp);
  }

  /** Felix's threads take after the one that starts them, and must not keep the JVM alive. */
  BundleContext start() {
    CompletableFuture<BundleContext> started = new CompletableFuture<>();
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                felix.start();
                started.complete(felix.getBundleContext());
              } catch (BundleException | RuntimeException | Error e) {
                started.completeExceptionally(e);
              }
            });
    try {
      return started.join();
    } catch (CompletionException e) {
      close();
      throw new InvalidInputException(
          "Felix cannot start with these properties: " + e.getCause(), e.getCause());
    }
  }

  @Override
  public void close() {
    try {
      felix.stop();
      felix.waitForStop(STOP_TIMEOUT_MILLIS);
    } catch (BundleException e) {
      Log.of(PluginHost.class).warn("Felix did not stop: " + e.getMessage());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUp);
      deleteCache();
    } catch (IllegalStateException _) {
      // The JVM is ending, and runs the hook.
    }
  }

  private static void extend(Map<String, Object> configuration, String list, List<String> more) {
    List<String> items = new ArrayList<>(more);
    if (configuration.get(list) instanceof String given && !given.isBlank()) {
      items.add(given);
    }
    configuration.put(list, String.join(",", items));
  }

  private void deleteCache() {
    try (Stream<Path> files = Files.walk(cache)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      Log.of(PluginHost.class).warn("could not delete " + cache + ": " + e);
    }
  }
}
