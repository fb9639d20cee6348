package io.benday.internal.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.benday.error.InvalidInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Moves bytes between files and memory segments, whatever their size. */
public final class FileBytes {
  /** A process may hold only so many mappings, and a small file gains nothing from one. */
  private static final long SMALLEST_MAPPED = 1 << 20;

  private static final int BUFFER_BYTES = 1 << 16;

  private FileBytes() {}

  /**
   * Returns a file's content, read-only. A large file is mapped until nothing refers to it, and
   * must not be edited in place meanwhile.
   *
   * @throws InvalidInputException if the file cannot be read, or only stands in for the real one
   */
  public static MemorySegment read(Path file) {
    if (Files.isDirectory(file)) {
      throw new InvalidInputException(file + ": this is a folder; name a file inside it");
    }
    MemorySegment bytes;
    try {
      bytes = load(file);
    } catch (IOException e) {
      throw new InvalidInputException(file + ": cannot be read: " + reason(e), e);
    }
    if (startsWith(bytes, "version https://git-lfs")) {
      throw new InvalidInputException(
          file + ": this is a Git LFS pointer; fetch the real file with 'git lfs pull'");
    }
    return bytes;
  }

  /** Returns whether the bytes begin with a signature, given as one character for each byte. */
  public static boolean startsWith(MemorySegment bytes, String signature) {
    MemorySegment wanted = MemorySegment.ofArray(signature.getBytes(ISO_8859_1));
    long differsAt = bytes.mismatch(wanted);
    return differsAt < 0 || differsAt == wanted.byteSize();
  }

  /** Writes the bytes through a small buffer. */
  public static void copy(MemorySegment bytes, OutputStream out) throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, bytes.byteSize())];
    for (long at = 0; at < bytes.byteSize(); at += buffer.length) {
      int count = (int) Math.min(buffer.length, bytes.byteSize() - at);
      MemorySegment.copy(bytes, JAVA_BYTE, at, buffer, 0, count);
      out.write(buffer, 0, count);
    }
  }

  private static MemorySegment load(Path file) throws IOException {
    boolean mappable =
        file.getFileSystem().equals(FileSystems.getDefault()) && Files.isRegularFile(file);
    if (!mappable || Files.size(file) < SMALLEST_MAPPED) {
      return MemorySegment.ofArray(Files.readAllBytes(file)).asReadOnly();
    }
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
    }
  }

  /** Returns why a file operation failed. The JDK's commonest messages hold only the path. */
  public static String reason(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "no such file";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException e -> e.getFile() + " is not a folder";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> String.valueOf(failure.getMessage());
    };
  }
}
