package io.benday.internal.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.benday.error.InvalidInputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file wholly or not at all. Those who have the old file mapped keep seeing it. */
public final class AtomicFile {
  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    /** Writes the bytes, and leaves the stream open. */
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /**
   * Writes to a temporary name, syncs and renames. Missing folders are made.
   *
   * @throws InvalidInputException if the path cannot be written
   */
  public static void write(Path file, Content content) {
    if (Files.isDirectory(file)) {
      throw new InvalidInputException(file + ": this is a folder; name a file to write");
    }
    try {
      if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), content);
      } else if (Files.exists(file)) {
        // A pipe or a device must not be renamed over.
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
          content.writeTo(out);
        }
      } else {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        replace(file, content);
      }
    } catch (IOException e) {
      throw new InvalidInputException(file + ": cannot be written: " + FileBytes.reason(e), e);
    }
  }

  private static void replace(Path file, Content content) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path temporary = file.resolveSibling(".benday-" + unique + ".tmp");
    try {
      try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
        keepPermissions(file, temporary);
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
        content.writeTo(out);
        out.flush();
        channel.force(true);
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static void keepPermissions(Path old, Path replacement) throws IOException {
    if (Files.exists(old)
        && Files.getFileAttributeView(old, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(replacement, Files.getPosixFilePermissions(old));
    }
  }
}
