package io.benday.cli;

import io.benday.cli.cases.TestCommand;
import io.benday.cli.command.Build;
import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Parsers;
import io.benday.cli.command.Subcommand;
import io.benday.cli.demo.DemoCommand;
import io.benday.cli.inspect.CompileCommand;
import io.benday.cli.inspect.InspectCommand;
import io.benday.cli.plugins.PluginsCommand;
import io.benday.cli.profile.BenchCommand;
import io.benday.cli.profile.ProfileCommand;
import io.benday.cli.run.RunCommand;
import io.benday.cli.scaffold.NewPluginCommand;
import io.benday.cli.shell.ShellCommand;
import io.benday.cli.sim.SimCommand;
import io.benday.cli.terminal.Console;
import io.benday.cli.train.TrainCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;

/** The top of the command line, which parses the arguments and hands them to a command. */
@Command(
    name = BendayCommand.NAME,
    description = "Runs and trains ONNX models in pure Java.",
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = BendayCommand.Version.class,
    footer = {
      "%nStart with 'benday demo'. 'benday COMMAND --help' lists a command's flags.",
      "Exit status: 0 done, 1 a check or a run failed, 2 bad usage or bad input."
    })
final class BendayCommand {
  static final String NAME = "benday";

  private BendayCommand() {}

  static int execute(Host host, Console console, String... args) {
    Map<String, Supplier<Subcommand>> commands = commands(host, console);
    List<String> words = commandFirst(List.of(args), commands.keySet());
    if (words.isEmpty()) {
      parser(host, console).usage(console.err());
      return ExitStatus.REFUSED;
    }
    // Reading the annotations of commands that will not run would slow every start.
    Supplier<Subcommand> chosen = commands.get(words.getFirst());
    CommandLine line =
        chosen == null
            ? parser(host, console)
            : parser(
                new CommandLine(new BendayCommand()), Map.of(words.getFirst(), chosen), console);
    return line.execute(words.toArray(String[]::new));
  }

  /** Returns a parser that knows every command. */
  static CommandLine parser(Host host, Console console) {
    CommandLine line = new CommandLine(new BendayCommand());
    return parser(
        line.addSubcommand(new CommandLine.HelpCommand()), commands(host, console), console);
  }

  private static CommandLine parser(
      CommandLine line, Map<String, Supplier<Subcommand>> commands, Console console) {
    commands.forEach(
        (name, maker) -> {
          Subcommand command = maker.get();
          command.isOutermost = true;
          line.addSubcommand(name, command);
        });
    return Parsers.configured(line, console);
  }

  private static Map<String, Supplier<Subcommand>> commands(Host host, Console console) {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("demo", () -> new DemoCommand(host, console));
    commands.put("run", () -> new RunCommand(host, console));
    commands.put("train", () -> new TrainCommand(host, console));
    commands.put("test", () -> new TestCommand(host, console));
    commands.put("bench", () -> new BenchCommand(host, console));
    commands.put("inspect", () -> new InspectCommand(host, console));
    commands.put("compile", () -> new CompileCommand(host, console));
    commands.put("profile", () -> new ProfileCommand(host, console));
    commands.put("sim", () -> new SimCommand(host, console));
    commands.put("plugins", () -> new PluginsCommand(host, console));
    commands.put("new-plugin", () -> new NewPluginCommand(host, console));
    commands.put("shell", () -> new ShellCommand(host, console));
    return commands;
  }

  /** Lets a command's flags come before its name too. */
  private static List<String> commandFirst(List<String> arguments, Set<String> commands) {
    List<String> words = new ArrayList<>(arguments);
    if (!words.isEmpty() && words.getFirst().startsWith("-")) {
      arguments.stream()
          .filter(commands::contains)
          .findFirst()
          .ifPresent(name -> words.addFirst(words.remove(words.indexOf(name))));
    }
    return words;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      return new String[] {NAME + " " + Build.version(), "Java " + Runtime.version()};
    }
  }
}
