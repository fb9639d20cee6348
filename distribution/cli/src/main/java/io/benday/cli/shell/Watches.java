package io.benday.cli.shell;

import io.benday.cli.command.Host;
import io.benday.cli.command.StartupPlugins;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The folders that the shell watches: the host's, which it starts with, and the user's. */
final class Watches implements AutoCloseable {
  private final Set<Path> folders;
  private final StartupPlugins follower;

  Watches(Host host, Consumer<String> news) {
    folders = new LinkedHashSet<>(host.pluginFolders());
    follower = new StartupPlugins(host, news);
  }

  void add(Path folder) {
    Path absolute = folder.toAbsolutePath().normalize();
    if (!folders.contains(absolute)) {
      follower.follow(absolute);
      folders.add(absolute);
    }
  }

  List<Path> folders() {
    return List.copyOf(folders);
  }

  @Override
  public void close() {
    follower.close();
  }
}
