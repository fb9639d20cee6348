package io.benday.remote;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.internal.compiler.TensorLocations;
import io.benday.internal.io.FileBytes;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Hands out zeroed memory in mapped temporary files. A file is deleted as soon as it is mapped, and
 * its space comes back when nothing refers to the memory, so there is nothing to close.
 */
final class MappedFiles {
  /** A process may hold only so many mappings, so small requests share files of this size. */
  private static final long SHARED_BYTES = 1 << 20;

  private static final long LARGEST_SHARING = SHARED_BYTES / 4;
  private static final int ALIGNMENT = 64;
  private static final int ZEROS_PER_WRITE = 1 << 18;

  private final Path folder;
  private MemorySegment rest = MemorySegment.NULL;

  MappedFiles(Path folder) {
    this.folder = folder;
  }

  synchronized MemorySegment allocate(long bytes) {
    if (bytes > LARGEST_SHARING) {
      return map(bytes);
    }
    long padded = Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
    if (padded > rest.byteSize()) {
      rest = map(SHARED_BYTES);
    }
    MemorySegment part = rest.asSlice(0, bytes);
    rest = rest.asSlice(padded);
    return part;
  }

  /** An interrupt would close the channel, yet an interrupted caller must still save its state. */
  private MemorySegment map(long bytes) {
    boolean interrupted = Thread.interrupted();
    try {
      return create(bytes);
    } catch (ClosedByInterruptException _) {
      throw new RunCancelledException("the run was interrupted");
    } catch (IOException e) {
      throw new RunFailedException(
          "%s cannot hold a remote buffer of %d bytes: %s; name another folder with option '%s'"
              .formatted(folder, bytes, FileBytes.reason(e), TensorLocations.FOLDER.name()),
          e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private MemorySegment create(long bytes) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    long free = Files.getFileStore(folder).getUsableSpace();
    if (free > 0 && bytes > free) {
      throw new IOException("only " + free + " bytes are free");
    }
    Path file = Files.createTempFile(folder, "benday-", ".remote");
    try (FileChannel channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE)) {
      // In a sparse file, a full disk would show only as a fault in the middle of a store.
      ByteBuffer zeros = ByteBuffer.allocate(ZEROS_PER_WRITE);
      for (long left = bytes; left > 0; ) {
        left -= channel.write(zeros.clear().limit((int) Math.min(left, ZEROS_PER_WRITE)));
      }
      return channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes, Arena.ofAuto());
    } catch (IOException e) {
      Files.deleteIfExists(file);
      throw e;
    }
  }
}
