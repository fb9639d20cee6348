package io.benday.cli;

import io.benday.cli.terminal.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Run by the build: writes the completion for bash and zsh, from picocli's model of the flags. */
final class CompletionScript {
  private CompletionScript() {}

  /** Takes the file to write. */
  static void main(String[] args) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    CommandLine parser =
        BendayCommand.parser(new ClassPathTool.LazyHost(), new Console(nowhere, nowhere));
    Path file = Path.of(args[0]).toAbsolutePath();
    Files.createDirectories(file.resolveSibling(""));
    Files.writeString(file, AutoComplete.bash(BendayCommand.NAME, parser));
  }
}
