package io.benday.loader.osgi;

import io.benday.error.InvalidInputException;
import io.benday.internal.plugin.Log;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.felix.fileinstall.internal.Scanner;

/** Follows a folder's jars with File Install's scanner, which waits until a file has settled. */
final class WatchedFolder {
  private static final long POLL_MILLIS = 250;

  /** A jar that is deleted and then replaced within this many looks is updated, with no gap. */
  private static final int LOOKS_UNTIL_GONE = 4;

  /** Tools that copy to a hidden name and then rename are followed only to the final name. */
  private static final String JARS = "[^.].*\\.jar";

  private final Path folder;
  private final FolderPlugins plugins;
  private final Map<Path, Integer> looksMissing = new HashMap<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread;
  private Scanner scanner;

  WatchedFolder(Path folder, FolderPlugins plugins) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new InvalidInputException(folder + " is not a folder, and so cannot be watched");
    }
    this.folder = folder;
    this.plugins = plugins;
    scanner = newScanner();
    thread = Thread.ofPlatform().daemon().name("benday-watch " + folder).unstarted(this::follow);
  }

  void start() {
    look(/* isFirst= */ true);
    thread.start();
  }

  /** Lets a change that has begun finish. */
  void close() {
    closed.countDown();
    // A listener may close its own watch.
    if (!Thread.currentThread().equals(thread)) {
      try {
        thread.join();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void follow() {
    try {
      while (!closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        try {
          look(/* isFirst= */ false);
        } catch (RuntimeException e) {
          Log.of(WatchedFolder.class).warn("a change in " + folder + " failed: " + e);
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void look(boolean isFirst) {
    if (!Files.isDirectory(folder)) {
      // The scanner says nothing of files that go with their folder, or come back with it.
      scanner = newScanner();
    }
    List<Path> changed = new ArrayList<>();
    for (File file : scanner.scan(isFirst)) {
      if (file.isFile()) {
        changed.add(folder.resolve(file.getName()));
      }
    }
    List<Path> missing = plugins.jars().stream().filter(Files::notExists).toList();
    looksMissing.keySet().retainAll(missing);
    List<Path> gone = new ArrayList<>();
    for (Path jar : missing) {
      if (looksMissing.merge(jar, 1, Integer::sum) >= LOOKS_UNTIL_GONE) {
        gone.add(jar);
      }
    }
    if (!changed.isEmpty() || !gone.isEmpty()) {
      plugins.follow(changed, gone);
    }
  }

  private Scanner newScanner() {
    return new Scanner(folder.toFile(), JARS, Scanner.SUBDIR_MODE_SKIP);
  }
}
