package io.benday.cli.shell;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.StartupPlugins;
import io.benday.cli.command.Subcommand;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import io.benday.plugin.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The shell's commands that change the installed bundles. */
final class ShellBundles {
  private ShellBundles() {}

  /** What was done to a bundle, as a past participle. */
  record Event(String action, Origin origin) {
    Json toJson() {
      return new Json()
          .with("action", action)
          .with("bundle", origin.bundle())
          .with("version", origin.version());
    }

    @Override
    public String toString() {
      return action + " " + origin.bundle() + " " + origin.version();
    }
  }

  /** Makes a change, and tells which models it lets run, and which it holds up. */
  abstract static class Change extends Subcommand {
    private final Workbench bench;

    Change(Host host, Console console, Workbench bench) {
      super(host, console);
      this.bench = bench;
    }

    abstract List<Event> apply(Plugins plugins);

    @Override
    public final int execute() {
      List<LoadedModel> waiting =
          bench.models().stream().filter(model -> !model.lacks().isEmpty()).toList();
      List<Event> events = apply(StartupPlugins.pluginsOf(host));
      report(
          () -> events.stream().map(Event::toJson).toList(),
          () -> events.stream().map(Event::toString).collect(Collectors.joining("\n")));
      for (LoadedModel model : bench.models()) {
        List<String> lacks = model.lacks();
        if (lacks.isEmpty() && waiting.contains(model)) {
          console.note("'" + model.name + "' can run now");
        } else if (!lacks.isEmpty() && !waiting.contains(model)) {
          console.note("'" + model.name + "' now waits for " + String.join("; ", lacks));
        }
      }
      return ExitStatus.DONE;
    }
  }

  @Command(description = "Installs bundles. One whose name is installed already is updated.")
  static final class Install extends Change {
    @Parameters(arity = "1..*", paramLabel = "JAR", description = "All are installed, or none.")
    List<Path> jars = new ArrayList<>();

    Install(Host host, Console console, Workbench bench) {
      super(host, console, bench);
    }

    @Override
    List<Event> apply(Plugins plugins) {
      List<String> known = plugins.list().stream().map(it -> it.origin().bundle()).toList();
      return plugins.installAll(jars).stream()
          .map(Plugin::origin)
          .map(it -> new Event(known.contains(it.bundle()) ? "updated" : "installed", it))
          .toList();
    }
  }

  /** Uninstalls, stops or starts a bundle. */
  @Command
  static final class ByName extends Change {
    @Parameters(paramLabel = "BUNDLE", description = "A name that 'plugins' lists.")
    String bundle = "";

    private final String participle;
    private final BiConsumer<Plugins, String> action;

    ByName(
        Host host,
        Console console,
        Workbench bench,
        String participle,
        BiConsumer<Plugins, String> action) {
      super(host, console, bench);
      this.participle = participle;
      this.action = action;
    }

    @Override
    List<Event> apply(Plugins plugins) {
      Optional<Origin> origin =
          plugins.list().stream()
              .map(Plugin::origin)
              .filter(it -> it.bundle().equals(bundle))
              .findFirst();
      action.accept(plugins, bundle);
      return List.of(new Event(participle, origin.orElse(new Origin(bundle, ""))));
    }
  }

  @Command(description = "Keeps a folder's jars installed, as they come, change and go.")
  static final class Watch extends Subcommand {
    @Parameters(
        arity = "0..*",
        paramLabel = "DIR",
        description = "Without one: list those that are watched.")
    List<Path> folders = new ArrayList<>();

    private final Watches watches;

    Watch(Host host, Console console, Watches watches) {
      super(host, console);
      this.watches = watches;
    }

    @Override
    public int execute() {
      for (Path folder : folders) {
        watches.add(folder);
        if (Files.notExists(folder)) {
          console.note("there is no folder " + folder + " yet");
        }
      }
      List<Path> shown = folders.isEmpty() ? watches.folders() : folders;
      report(
          () -> shown.stream().map(Path::toString).toList(),
          () ->
              shown.isEmpty()
                  ? "no folder is watched"
                  : shown.stream().map(it -> "watching " + it).collect(Collectors.joining("\n")));
      return ExitStatus.DONE;
    }
  }
}
