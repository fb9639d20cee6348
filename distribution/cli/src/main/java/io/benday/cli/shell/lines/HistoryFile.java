package io.benday.cli.shell.lines;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The file that keeps typed lines, in the XDG state folder. */
final class HistoryFile {
  private HistoryFile() {}

  /** Returns the file, made if need be; or nothing, with a note, if it cannot be written. */
  static Optional<Path> open(Map<String, String> environment, Consumer<String> log) {
    Path state = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
    Path folder =
        (state.isAbsolute() ? state : Path.of(Words.home(), ".local", "state")).resolve("benday");
    Path file = folder.resolve("history");
    try {
      Files.createDirectories(folder);
      Files.newOutputStream(file, CREATE, APPEND).close();
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
      }
      return Optional.of(file);
    } catch (IOException _) {
      log.accept(
          "note: cannot write %s, so history ends with this shell; XDG_STATE_HOME moves the file"
              .formatted(file));
      return Optional.empty();
    }
  }
}
