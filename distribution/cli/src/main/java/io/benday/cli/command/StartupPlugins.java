package io.benday.cli.command;

import io.benday.error.InvalidInputException;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Installs what a command starts with: the jars of the plug-in folders, and of {@code --plugin}.
 */
public final class StartupPlugins implements Plugins.Listener, AutoCloseable {
  private final Host host;
  private final Consumer<String> news;
  private final List<Plugins.Watch> watches = new ArrayList<>();
  private volatile boolean hasStarted;

  public StartupPlugins(Host host, Consumer<String> news) {
    this.host = host;
    this.news = news;
  }

  /** A faulty jar is only reported: it may have nothing to do with this command. */
  void installFolders(boolean keepWatching) {
    for (Path folder : host.pluginFolders()) {
      watches.add(plugins().watch(folder, this));
    }
    hasStarted = true;
    if (!keepWatching) {
      close();
    }
  }

  /** Watches one more folder, and reports the jars that are in it now too. */
  public void follow(Path folder) {
    hasStarted = true;
    watches.add(plugins().watch(folder, this));
  }

  void install(List<Path> jars) {
    if (!jars.isEmpty()) {
      host.install(jars);
    }
  }

  @Override
  public void installed(Plugin plugin) {
    if (hasStarted) {
      news.accept("note: installed " + plugin.origin());
    }
  }

  @Override
  public void removed(Plugin plugin) {
    news.accept("note: uninstalled " + plugin.origin());
  }

  @Override
  public void refused(Path jar, InvalidInputException why) {
    news.accept("warning: " + why.getMessage());
  }

  @Override
  public void close() {
    watches.forEach(Plugins.Watch::close);
    watches.clear();
  }

  private Plugins plugins() {
    return pluginsOf(host);
  }

  public static Plugins pluginsOf(Host host) {
    return host.plugins()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "plug-ins cannot be installed here; start bin/benday, with benday-loader.jar"
                        + " in bundles/"));
  }
}
