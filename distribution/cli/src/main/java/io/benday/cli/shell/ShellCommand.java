package io.benday.cli.shell;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.Slot;
import io.benday.cli.shell.lines.Lines;
import io.benday.cli.shell.lines.Prompt;
import io.benday.cli.shell.lines.Script;
import io.benday.cli.shell.lines.Words;
import io.benday.cli.terminal.Console;
import io.benday.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.RunLast;

/** {@code benday shell}. */
@Command(
    description = {
      "Opens a live runtime: load, run and train models, swap bundles and devices.",
      "With no terminal on standard input, it reads a script from there. A script goes on after a"
          + " command that fails, and ends with that command's exit status."
    })
public final class ShellCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "SCRIPT", description = "Read the commands from a file.")
  @Nullable Path script;

  private final Workbench bench = new Workbench();
  private final Cancellation cancellation = new Cancellation();
  private final Watches watches = new Watches(host, this::announce);
  private volatile @Nullable Lines reading;
  private boolean leaving;

  public ShellCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  protected boolean followsPluginFolders() {
    return true;
  }

  @Override
  protected void announce(String news) {
    Optional.ofNullable(reading).ifPresentOrElse(it -> it.announce(news), () -> console.log(news));
  }

  @Override
  public int execute() throws IOException {
    try (bench;
        watches) {
      ShellCommands commands = new ShellCommands(host, console, bench, watches);
      try (Lines lines = open(commands)) {
        lines.onInterrupt(cancellation::request);
        reading = lines;
        if (lines.areTyped()) {
          console.log("Benday shell. 'help' lists the commands, Tab completes, Ctrl-D leaves.");
        }
        int status = converse(lines, commands);
        return lines.areTyped() ? ExitStatus.DONE : status;
      } finally {
        reading = null;
      }
    }
  }

  private Lines open(ShellCommands commands) throws IOException {
    if (script != null) {
      require(
          Files.isReadable(script) && !Files.isDirectory(script),
          script + ": there is no such script to read");
      return new Script(script.toString(), Files.newInputStream(script), console::log);
    }
    return Prompt.isPossible()
        ? new Prompt(commands.completion(), console::log)
        : new Script("standard input", System.in, console::log);
  }

  /** Returns the exit status of the first command that failed. */
  private int converse(Lines lines, ShellCommands commands) throws IOException {
    int first = ExitStatus.DONE;
    boolean warned = false;
    while (true) {
      Optional<String> line = lines.next();
      leaving = line.isEmpty();
      int status = line.map(text -> obey(text, commands)).orElse(ExitStatus.DONE);
      if (status != ExitStatus.DONE) {
        lines.position().ifPresent(position -> console.log("  at " + position));
        first = first == ExitStatus.DONE ? status : first;
      }
      if (leaving && (warned || mayLeave(lines))) {
        return first;
      }
      warned = leaving;
    }
  }

  /** Somebody at the terminal gets one chance to save what they have trained. */
  private boolean mayLeave(Lines lines) {
    List<String> unsaved =
        bench.models().stream().filter(LoadedModel::isUnsaved).map(it -> it.name).toList();
    if (unsaved.isEmpty() || !lines.areTyped()) {
      return true;
    }
    console.note(
        "the trained weights of %s are not saved; use 'save', or exit again to drop them"
            .formatted(Slot.quoted(unsaved)));
    return false;
  }

  private int obey(String line, ShellCommands commands) {
    try {
      List<String> words = Words.of(line);
      if (words.isEmpty()) {
        return ExitStatus.DONE;
      }
      CommandLine parser = commands.parser(words.getFirst());
      parser.setExecutionStrategy(
          parsed -> {
            Subcommand command = parser.getCommand();
            command.debug |= debug;
            command.json |= json;
            leaving = command instanceof ShellCommands.Exit && !command.help;
            // A framework that is interrupted halfway could leave a bundle half changed.
            return command instanceof ShellBundles.Change || command instanceof ShellBundles.Watch
                ? new RunLast().execute(parsed)
                : cancellation.allowDuring(() -> new RunLast().execute(parsed));
          });
      return parser.execute(words.stream().skip(1).toArray(String[]::new));
    } catch (InvalidInputException e) {
      console.log("error: " + e.getMessage());
      return ExitStatus.REFUSED;
    }
  }
}
