package io.benday.embedded;

import io.benday.loader.Plugins;
import io.benday.loader.osgi.FrameworkPlugins;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import io.benday.session.osgi.Whiteboard;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.osgi.framework.BundleContext;

/**
 * The class path's Benday, with plug-ins that come and go while it runs. Safe for many threads.
 *
 * {@snippet :
 * try (PluginHost host = PluginHost.start()) {
 *   host.plugins().install(Path.of("cube.jar"));
 *   try (InferenceSession session = host.benday().inference(model)) {
 *     session.run(input);
 *   }
 * }
 * }
 */
public final class PluginHost implements AutoCloseable {
  private final EmbeddedFelix felix;
  private final Whiteboard whiteboard;
  private final Benday benday;
  private final FrameworkPlugins plugins;
  private final AtomicBoolean isClosed = new AtomicBoolean();

  private PluginHost(Map<String, String> properties) throws IOException {
    ClassLoader classPath = Benday.class.getClassLoader();
    ClassPathBundles shared = ClassPathBundles.of(classPath);
    Registry builtIn = Registry.discover(classPath);
    Set<Origin> fixed = new LinkedHashSet<>(shared.benday());
    builtIn.entries().forEach(entry -> fixed.add(entry.origin()));

    felix = new EmbeddedFelix(shared.exports(), properties);
    BundleContext context = felix.start();
    whiteboard = Whiteboard.open(context, builtIn);
    benday = whiteboard.benday();
    plugins = new FrameworkPlugins(context, benday, List.copyOf(fixed));
  }

  /** Starts with the extensions of the class path, which stay for good. */
  public static PluginHost start() {
    return start(Map.of());
  }

  /**
   * Starts with OSGi framework properties, such as {@code benday.departure.timeout}. To let
   * plug-ins import packages of the application, list those in {@code
   * org.osgi.framework.system.packages.extra}.
   */
  public static PluginHost start(Map<String, String> properties) {
    try {
      return new PluginHost(properties);
    } catch (IOException e) {
      throw new UncheckedIOException("the plug-in host cannot start: " + e, e);
    }
  }

  /**
   * Returns the runtime, whose sessions follow the plug-ins. Those that {@code
   * InferenceSession.open} gives see the class path alone.
   */
  public Benday benday() {
    return benday;
  }

  /** Returns what installs, updates and removes plug-ins, until the host is closed. */
  public Plugins plugins() {
    return plugins;
  }

  /** Stops watching folders, and removes every plug-in. The class path's extensions stay. */
  @Override
  public void close() {
    if (!isClosed.getAndSet(true)) {
      plugins.close();
      whiteboard.close();
      felix.close();
    }
  }
}
