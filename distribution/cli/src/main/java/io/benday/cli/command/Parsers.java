package io.benday.cli.command;

import io.benday.cli.terminal.Console;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What the command line's parser and the shell's have in common. */
public final class Parsers {
  private Parsers() {}

  /** Gives a parser, and the commands that it has so far, our streams, layout and errors. */
  public static CommandLine configured(CommandLine line, Console console) {
    return line.setOut(console.out())
        .setErr(console.err())
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28)
        .setParameterExceptionHandler((error, _) -> refuse(error, console));
  }

  private static int refuse(ParameterException error, Console console) {
    console.log("error: " + String.valueOf(error.getMessage()).replaceFirst("^Error: ", ""));
    UnmatchedArgumentException.printSuggestions(error, console.err());
    console.log("See '" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.REFUSED;
  }
}
