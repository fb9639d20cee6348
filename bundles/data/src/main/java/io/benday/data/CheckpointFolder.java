package io.benday.data;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The two latest checkpoints of one run, which has the folder to itself until it closes this or
 * dies. Other files in the folder are left alone. Not for several threads at once.
 */
public final class CheckpointFolder implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("checkpoint-(\\d{6,18})\\.benday");

  /** Holds the lock, and files until they are whole, so that what is left there is surely ours. */
  private static final String WORKSPACE = ".benday-checkpoints";

  private final Path folder;
  private final FileChannel lock;

  /** The checkpoint that was last read or written. */
  private @Nullable Path good;

  private CheckpointFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /**
   * Makes the folder if need be, locks it, and clears away what killed writes have left.
   *
   * @throws InvalidInputException if it cannot be written, or another run has it open
   */
  public static CheckpointFolder open(Path folder) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new InvalidInputException(folder + ": this is a file; checkpoints need a folder");
    }
    try {
      Path workspace = Files.createDirectories(folder.resolve(WORKSPACE));
      FileChannel lock = FileChannel.open(workspace.resolve("lock"), CREATE, WRITE);
      try {
        if (!tryLock(lock)) {
          throw new InvalidInputException(
              folder + ": another run is writing checkpoints here; stop it, or use another folder");
        }
        deleteLeftovers(workspace);
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
      return new CheckpointFolder(folder, lock);
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }

  private static void deleteLeftovers(Path workspace) throws IOException {
    try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(workspace, "*.tmp")) {
      for (Path leftover : leftovers) {
        Files.delete(leftover);
      }
    }
  }

  /** Returns the folder, as it was given to {@link #open}. */
  public Path path() {
    return folder;
  }

  /** Returns whether there is no checkpoint here, good or damaged. */
  public boolean isEmpty() {
    return files().isEmpty();
  }

  /**
   * Returns the newest checkpoint that is intact, or nothing if the folder has none yet.
   *
   * @param warnings is told of each damaged one that is passed over
   * @throws InvalidInputException if all are damaged, or the newest needs a newer Benday
   */
  public Optional<Checkpoint> latest(Consumer<String> warnings) {
    NavigableMap<Long, Path> files = files();
    for (Path file : files.descendingMap().values()) {
      if (CheckpointFormat.isIntact(FileBytes.read(file))) {
        Checkpoint checkpoint = Checkpoint.read(file);
        good = file;
        return Optional.of(checkpoint);
      }
      warnings.accept(file + " is cut short or damaged, and is passed over");
    }
    if (!files.isEmpty()) {
      throw new InvalidInputException(
          folder + ": every checkpoint here is cut short or damaged; delete them to start afresh");
    }
    return Optional.empty();
  }

  /**
   * Adds a checkpoint, and then deletes all but it and the one that was last read or written.
   *
   * @return the new file
   * @throws InvalidInputException if the folder has checkpoints that {@link #latest} has not read,
   *     since they may be another run's
   */
  public Path write(Checkpoint checkpoint) {
    NavigableMap<Long, Path> older = files();
    if (good == null && !older.isEmpty()) {
      throw new InvalidInputException(
          folder + " holds an earlier run's checkpoints; resume from them, or use another folder");
    }
    long number = older.isEmpty() ? 1 : older.lastKey() + 1;
    Path file = folder.resolve(String.format(Locale.ROOT, "checkpoint-%06d.benday", number));
    Path staged = folder.resolve(WORKSPACE).resolve("next.tmp");
    checkpoint.write(staged);
    try {
      Files.move(staged, file, ATOMIC_MOVE);
      syncNames();
      for (Path old : older.values()) {
        if (!old.equals(good) && beginsAsACheckpoint(old)) {
          Files.delete(old);
        }
      }
    } catch (IOException e) {
      throw unusable(folder, e);
    }
    good = file;
    return file;
  }

  /** After a power cut, the new name must not be lost while the deletions are kept. */
  private void syncNames() {
    try (FileChannel names = FileChannel.open(folder, READ)) {
      names.force(true);
    } catch (IOException _) {
      // Not every system can sync a folder.
    }
  }

  /** Maps nothing, since a mapped file keeps its disk space after it is deleted. */
  private static boolean beginsAsACheckpoint(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return CheckpointFormat.hasSignature(MemorySegment.ofArray(in.readNBytes(Long.BYTES)));
    }
  }

  private NavigableMap<Long, Path> files() {
    NavigableMap<Long, Path> files = new TreeMap<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, Files::isRegularFile)) {
      for (Path entry : entries) {
        Matcher name = NAME.matcher(String.valueOf(entry.getFileName()));
        if (name.matches()) {
          files.put(Long.parseLong(name.group(1)), entry);
        }
      }
    } catch (IOException e) {
      throw unusable(folder, e);
    }
    return files;
  }

  private static InvalidInputException unusable(Path folder, IOException cause) {
    return new InvalidInputException(
        folder + ": cannot hold checkpoints: " + FileBytes.reason(cause), cause);
  }

  /** Lets another run have the folder. */
  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }
}
