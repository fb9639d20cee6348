package io.benday.cli;

import io.benday.cli.command.Host;
import io.benday.cli.terminal.Console;
import io.benday.loader.Plugins;
import io.benday.session.Benday;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The command line on the plain class path, where {@link java.util.ServiceLoader} finds it. */
public final class ClassPathTool implements ToolProvider {
  private static final Set<String> RUNNING_COMMANDS = Set.of("run", "train", "bench", "profile");

  @Override
  public String name() {
    return BendayCommand.NAME;
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    LazyHost host = new LazyHost();
    if (args.length > 1 && RUNNING_COMMANDS.contains(args[0])) {
      // Beside parsing the flags and reading the model, which take about as long.
      Thread.ofPlatform().name("benday-scan").daemon().start(host::benday);
    }
    return BendayCommand.execute(host, new Console(out, err), args);
  }

  /** Help and bad usage do not wait for the scan of the class path. */
  static final class LazyHost implements Host {
    private @Nullable Benday benday;

    @Override
    public synchronized Benday benday() {
      if (benday == null) {
        benday = Benday.onClassPath();
      }
      return benday;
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
}
