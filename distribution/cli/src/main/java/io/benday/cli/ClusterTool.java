package io.benday.cli;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.Cluster;
import io.benday.cli.command.Host;
import io.benday.cli.terminal.Console;
import io.benday.error.InvalidInputException;
import io.benday.loader.Plugins;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The command line in a Spark driver. Executors have no OSGi framework, so plug-ins go on a class
 * path here as they do there.
 */
public final class ClusterTool {
  private static final String EXTENSIONS = "META-INF/services/" + Extension.class.getName();

  private ClusterTool() {}

  /**
   * Runs a command, and returns its exit status.
   *
   * @param connector connects to a master, and sends these jars to its executors
   * @param folderJars the jars of the plug-in folders
   */
  public static int run(
      BiFunction<String, List<Path>, Cluster> connector,
      List<Path> folderJars,
      PrintWriter out,
      PrintWriter err,
      String... args) {
    Console console = new Console(out, err);
    DriverHost host = new DriverHost(connector);
    for (Path jar : folderJars) {
      try {
        host.install(List.of(jar));
      } catch (InvalidInputException e) {
        console.log("warning: " + e.getMessage());
      }
    }
    return BendayCommand.execute(host, console, args);
  }

  private static final class DriverHost implements Host {
    private final BiFunction<String, List<Path>, Cluster> connector;
    private final List<Path> jars = new ArrayList<>();
    private @Nullable Benday benday;

    DriverHost(BiFunction<String, List<Path>, Cluster> connector) {
      this.connector = connector;
    }

    @Override
    public void install(List<Path> more) {
      more.forEach(ClusterTool::requireExtensions);
      jars.addAll(more);
    }

    @Override
    public Benday benday() {
      if (benday == null) {
        URL[] urls = jars.stream().map(ClusterTool::urlOf).toArray(URL[]::new);
        ClassLoader parent = Thread.currentThread().getContextClassLoader();
        benday = Benday.of(Registry.discover(new URLClassLoader(urls, parent)));
      }
      return benday;
    }

    @Override
    public Cluster connect(String master) {
      return connector.apply(master, List.copyOf(jars));
    }

    @Override
    public Optional<Plugins> plugins() {
      return Optional.empty();
    }

    @Override
    public List<Path> pluginFolders() {
      return List.of();
    }
  }

  /** A jar without components may be a library that another plug-in needs. */
  private static void requireExtensions(Path jar) {
    try (JarFile file = new JarFile(jar.toFile())) {
      require(
          file.getEntry(EXTENSIONS) != null
              || file.stream().noneMatch(entry -> entry.getName().startsWith("OSGI-INF/")),
          "%s works only under OSGi, which Spark's executors lack; list its components in %s"
              .formatted(jar, EXTENSIONS));
    } catch (IOException e) {
      throw new InvalidInputException(jar + " cannot be read as a jar: " + e);
    }
  }

  private static URL urlOf(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
