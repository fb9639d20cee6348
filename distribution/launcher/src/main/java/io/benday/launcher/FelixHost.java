package io.benday.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.launch.Framework;
import org.slf4j.LoggerFactory;

/** Runs the bundles in Apache Felix, with a bundle cache that lasts as long as the process. */
final class FelixHost implements Host {
  private static final long STOP_TIMEOUT_MILLIS = 5_000;

  /** The framework property that tells the command line where to look for plug-ins. */
  private static final String PLUGIN_FOLDERS = "benday.plugins.folders";

  private final Path cache;
  private final Framework framework;

  private FelixHost(List<Path> pluginFolders) throws IOException {
    cache = newCache();
    Runtime.getRuntime().addShutdownHook(new Thread(this::deleteCache));
    framework = new FrameworkFactory().newFramework(configuration(cache, pluginFolders));
  }

  private static Path newCache() {
    try {
      return Files.createTempDirectory("benday-felix-");
    } catch (IOException e) {
      throw LaunchException.cannotStart(
          ("Felix needs a temporary folder, and none can be made in %s;"
                  + " name another with BENDAY_JAVA_OPTS=-Djava.io.tmpdir=FOLDER")
              .formatted(System.getProperty("java.io.tmpdir")),
          e);
    }
  }

  static FelixHost start(Installation installation) throws IOException {
    FelixHost host = new FelixHost(installation.pluginFolders());
    try {
      host.framework.start();
    } catch (BundleException e) {
      throw LaunchException.cannotStart("Felix failed: " + e.getMessage(), e);
    }
    BundleInstaller.installAndStart(host.framework.getBundleContext(), installation.bundles());
    return host;
  }

  private static Map<String, String> configuration(Path cache, List<Path> pluginFolders)
      throws IOException {
    Properties properties = new Properties();
    try (InputStream in = FelixHost.class.getResourceAsStream("felix.properties")) {
      properties.load(in);
    }
    Map<String, String> configuration = new HashMap<>();
    properties.forEach((name, value) -> configuration.put(name.toString(), value.toString()));
    configuration.put(Constants.FRAMEWORK_STORAGE, cache.toString());
    configuration.put(
        PLUGIN_FOLDERS,
        pluginFolders.stream().map(Path::toString).collect(Collectors.joining("\n")));
    return configuration;
  }

  @Override
  public ToolProvider commandLine() {
    BundleContext context = framework.getBundleContext();
    try {
      return context.getServiceReferences(ToolProvider.class, "(name=" + TOOL_NAME + ")").stream()
          .findFirst()
          .map(context::getService)
          .orElseThrow(Host::noCommandLine);
    } catch (InvalidSyntaxException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    try {
      framework.stop();
      framework.waitForStop(STOP_TIMEOUT_MILLIS);
    } catch (BundleException e) {
      LoggerFactory.getLogger(FelixHost.class).warn("Felix did not stop: {}", e.getMessage());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void deleteCache() {
    try (Stream<Path> files = Files.walk(cache)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(FelixHost.class).warn("could not delete {}: {}", cache, e.toString());
    }
  }
}
