package io.benday.cli.shell;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Parsers;
import io.benday.cli.command.Subcommand;
import io.benday.cli.plugins.PluginsCommand;
import io.benday.cli.shell.lines.Completion;
import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Console;
import io.benday.error.InvalidInputException;
import io.benday.loader.Plugins;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** The commands that the shell knows: their parsers, their help and the names that they take. */
final class ShellCommands {
  private static final Map<String, String> ALIASES = Map.of("remove", "uninstall", "quit", "exit");

  private record Entry(String arguments, String summary, Supplier<Subcommand> command) {}

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Host host;
  private final Console console;
  private final Workbench bench;

  ShellCommands(Host host, Console console, Workbench bench, Watches watches) {
    this.host = host;
    this.console = console;
    this.bench = bench;
    add(
        "load",
        "MODEL [as NAME]",
        "Load a model, and keep it open",
        () -> new ShellLoad(host, console, bench));
    add("models", "", "List the loaded models", () -> new ShellModels.Models(host, console, bench));
    add(
        "inspect",
        "[NAME]",
        "Show inputs, outputs, ops and what is unsupported",
        () -> new ShellModels.Inspect(host, console, bench));
    add(
        "run",
        "[NAME]",
        "Run once, on --inputs FILE or on random inputs",
        () -> new ShellRun(host, console, bench));
    add(
        "train",
        "[NAME]",
        "Train on --data FILE, for --steps N or --epochs N",
        () -> new ShellTrain(host, console, bench));
    add(
        "save",
        "[NAME] FILE",
        "Write a model with its present weights",
        () -> new ShellModels.Save(host, console, bench));
    add("unload", "[NAME]", "Close a model", () -> new ShellModels.Unload(host, console, bench));
    add("devices", "", "List the devices", () -> new ShellDevices.Devices(host, console, bench));
    add(
        "device",
        "DEVICE [NAME...]",
        "Move models to a device, even in the middle of training",
        () -> new ShellDevices.Move(host, console, bench));
    add(
        "plugins",
        "",
        "List the bundles, and what each provides",
        () -> new PluginsCommand(host, console));
    add(
        "install",
        "JAR...",
        "Install bundles",
        () -> new ShellBundles.Install(host, console, bench));
    add(
        "update",
        "JAR...",
        "Replace bundles by those of the same name",
        () -> new ShellBundles.Install(host, console, bench));
    addByName("uninstall", "Remove a bundle (also: remove)", "uninstalled", Plugins::uninstall);
    addByName("stop", "Take a bundle's extensions away", "stopped", Plugins::stop);
    addByName("start", "Bring a stopped bundle back", "started", Plugins::start);
    add(
        "watch",
        "[DIR]",
        "Keep a folder's jars installed",
        () -> new ShellBundles.Watch(host, console, watches));
    add("help", "[COMMAND]", "Show this list, or a command's flags", Help::new);
    add("exit", "", "Leave (also: quit, Ctrl-D)", Exit::new);
  }

  private void add(String name, String arguments, String summary, Supplier<Subcommand> command) {
    entries.put(name, new Entry(arguments, summary, command));
  }

  private void addByName(
      String name, String summary, String participle, BiConsumer<Plugins, String> action) {
    add(
        name,
        "BUNDLE",
        summary,
        () -> new ShellBundles.ByName(host, console, bench, participle, action));
  }

  /** Returns a new parser for a command, whose flags are all unset. */
  CommandLine parser(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  private Optional<CommandLine> find(String word) {
    String name = ALIASES.getOrDefault(word, word);
    return Optional.ofNullable(entries.get(name)).map(entry -> parser(name, entry));
  }

  private CommandLine parser(String name, Entry entry) {
    CommandLine line = new CommandLine(entry.command().get()).setCommandName(name);
    CommandSpec spec = line.getCommandSpec();
    // These say how a process starts, and this one is running.
    spec.remove(spec.findOption("--plugin")).remove(spec.findOption("--host"));
    if (spec.usageMessage().description().length == 0) {
      spec.usageMessage().description(entry.summary() + ".");
    }
    return Parsers.configured(line, console);
  }

  private InvalidInputException unknown(String word) {
    String start = word.substring(0, Math.min(word.length(), 2));
    List<String> alike = entries.keySet().stream().filter(it -> it.startsWith(start)).toList();
    return new InvalidInputException(
        "there is no command '%s'; %s"
            .formatted(
                word,
                alike.isEmpty()
                    ? "'help' lists them"
                    : "did you mean " + String.join(" or ", alike) + "?"));
  }

  Completion completion() {
    return new Completion(name -> find(name).map(CommandLine::getCommandSpec), this::namesFor);
  }

  private Collection<String> namesFor(String argument) {
    return switch (argument) {
      case Completion.COMMAND ->
          Stream.concat(entries.keySet().stream(), ALIASES.keySet().stream()).toList();
      case "NAME", ShellModels.NAME_OR_FILE -> bench.names();
      case "DEVICE", "--device" -> Workbench.devices(host.benday()).keySet();
      case "BUNDLE" ->
          host.plugins().map(Plugins::list).orElse(List.of()).stream()
              .map(plugin -> plugin.origin().bundle())
              .toList();
      case "as" -> List.of("as");
      default -> List.of();
    };
  }

  @Command
  private final class Help extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = Completion.COMMAND, description = "Default: list all.")
    @Nullable String name;

    Help() {
      super(ShellCommands.this.host, ShellCommands.this.console);
    }

    @Override
    public int execute() {
      if (name != null) {
        console.print(parser(name).getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
        return ExitStatus.DONE;
      }
      Columns table = new Columns("  ");
      entries.forEach((word, it) -> table.row(word + " " + it.arguments(), it.summary()));
      report(
          entries::keySet,
          () -> table + "\nWithout NAME, a command takes the model last loaded or named.");
      return ExitStatus.DONE;
    }
  }

  /** Does nothing itself: the shell's loop looks for it. */
  @Command
  final class Exit extends Subcommand {
    Exit() {
      super(ShellCommands.this.host, ShellCommands.this.console);
    }

    @Override
    public int execute() {
      return ExitStatus.DONE;
    }
  }
}
