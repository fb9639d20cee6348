package io.benday.cli.command;

import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command has: the flags for its host and its output, and the reporting of errors. */
@Command(sortOptions = false, abbreviateSynopsis = true, optionListHeading = "%nFlags:%n")
public abstract class Subcommand implements Callable<Integer> {
  protected final Host host;
  protected final Console console;

  /** Whether the process was started for this command, and not for a shell that it is in. */
  public boolean isOutermost;

  @Option(
      names = "--plugin",
      order = 90,
      paramLabel = "JAR",
      description = "Install this bundle too, which implies Felix. Repeatable.")
  List<Path> plugins = new ArrayList<>();

  @Option(
      names = "--host",
      order = 91,
      paramLabel = "felix",
      description = "Run under Felix even where the class path would do.")
  @Nullable String hostName;

  @Option(
      names = "--limit",
      order = 91,
      paramLabel = "NAME=N",
      description = "Set maxNesting, maxRank, maxInlinedNodes or maxUnpackedBytes. Repeatable.")
  Map<String, Long> limits = new LinkedHashMap<>();

  @Option(names = "--json", order = 92, description = "Print the result as one JSON document.")
  public boolean json;

  @Option(names = "--debug", order = 93, description = "Log each step, and show stack traces.")
  public boolean debug;

  @Option(
      names = {"-h", "--help"},
      order = 94,
      usageHelp = true,
      description = "Show this help.")
  public boolean help;

  protected Subcommand(Host host, Console console) {
    this.host = host;
    this.console = console;
  }

  /** Does the command's work, and returns the exit status. */
  public abstract int execute() throws IOException;

  /** A command that soon ends sees one set of plug-ins throughout. */
  protected boolean followsPluginFolders() {
    return false;
  }

  /** Tells the user of a change in the plug-in folders. Any thread may call this. */
  protected void announce(String news) {
    console.log(news);
  }

  @Override
  public final Integer call() {
    try {
      if (hostName != null && !hostName.equals("felix")) {
        throw new InvalidInputException(
            "--host takes felix, not '" + hostName + "'; leave it out for the class path");
      }
      try (StartupPlugins startup = new StartupPlugins(host, this::announce);
          ChangedLimits changed = new ChangedLimits()) {
        changed.apply(limits);
        if (isOutermost) {
          startup.installFolders(followsPluginFolders());
        }
        startup.install(plugins);
        return execute();
      }
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      Failure failure = Failure.of(e);
      console.log("error: " + failure.message());
      trace(failure);
      return failure.status();
    }
  }

  protected final void trace(Failure failure) {
    if (debug) {
      failure.printTrace(console.err());
    }
  }

  /** Prints the result in the form that the user asked for. */
  public final void report(Supplier<Object> document, Supplier<String> text) {
    console.print(json ? Json.text(document.get()) : text.get());
  }
}
