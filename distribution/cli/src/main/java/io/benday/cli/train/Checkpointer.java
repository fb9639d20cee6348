package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.terminal.Console;
import io.benday.data.Checkpoint;
import io.benday.data.CheckpointFolder;
import io.benday.error.InvalidInputException;
import io.benday.session.TrainingSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves a run of {@code benday train} into a folder of checkpoints, and resumes it from there. */
final class Checkpointer implements AutoCloseable {
  private static final String PROGRESS = "train.progress";
  private static final String SETTING = "train.setting.";

  private final CheckpointFlags flags;
  private final TrainingSession session;
  private final StateCheck check;

  /** Reads all of the data, so it is put off until a checkpoint needs it. */
  private final Supplier<Settings> findSettings;

  private @Nullable Settings settings;
  private @Nullable CheckpointFolder folder;

  /** The position of the latest checkpoint. */
  private @Nullable String saved;

  private long savedAt = System.nanoTime();

  Checkpointer(
      CheckpointFlags flags,
      TrainingSession session,
      StateCheck check,
      Supplier<Settings> findSettings) {
    this.flags = flags;
    this.session = session;
    this.check = check;
    this.findSettings = findSettings;
    folder = flags.folder == null ? null : CheckpointFolder.open(flags.folder);
  }

  /** Returns where the run starts, and puts the session there. */
  Progress start(Console console) {
    if (folder == null) {
      return new Progress();
    }
    Path path = folder.path();
    if (!flags.resume) {
      require(
          folder.isEmpty(),
          path + " holds an earlier run's checkpoints; add --resume, or name another folder");
      return new Progress();
    }
    Optional<Checkpoint> latest = folder.latest(warning -> console.log("warning: " + warning));
    if (latest.isEmpty()) {
      console.note(path + " has no checkpoint yet, so training starts afresh");
      return new Progress();
    }
    try {
      Progress progress = restore(latest.get(), console);
      saved = progress.position();
      console.note("resuming " + saved);
      return progress;
    } catch (InvalidInputException e) {
      throw e.at("cannot resume from " + path);
    }
  }

  private Progress restore(Checkpoint checkpoint, Console console) {
    String progress = checkpoint.properties().get(PROGRESS);
    if (progress == null) {
      throw new InvalidInputException("its checkpoint was not written by benday train");
    }
    Map<String, String> earlier = new LinkedHashMap<>();
    checkpoint
        .properties()
        .forEach(
            (name, value) -> {
              if (name.startsWith(SETTING)) {
                earlier.put(name.substring(SETTING.length()), value);
              }
            });
    List<String> differences = settings().differencesFrom(earlier);
    require(
        differences.isEmpty() || flags.acceptChanges,
        "this is not the same run:\n  "
            + String.join("\n  ", differences)
            + "\nUse what that run used, add --accept-changes, or name another folder.");
    session.restoreState(checkpoint.tensors());
    differences.forEach(console::note);
    settings().unrecordedIn(earlier).forEach(console::note);
    return Progress.parse(progress);
  }

  void afterStep(Progress progress) {
    if (flags.isDue(progress.curve().steps(), System.nanoTime() - savedAt)) {
      afterEpoch(progress);
    }
  }

  void afterEpoch(Progress progress) {
    if (folder != null) {
      save(folder, progress);
    }
  }

  /** Saves a run that is being stopped, beside its output if need be, and returns the folder. */
  Path saveNow(Progress progress, Path output) {
    if (folder == null) {
      Path unused = Path.of(output + ".checkpoints");
      for (int number = 2; Files.exists(unused); number++) {
        unused = Path.of(output + ".checkpoints-" + number);
      }
      folder = CheckpointFolder.open(unused);
    }
    save(folder, progress);
    return folder.path();
  }

  private void save(CheckpointFolder into, Progress progress) {
    if (progress.position().equals(saved)) {
      return;
    }
    Map<String, String> properties = new LinkedHashMap<>();
    settings().asMap().forEach((name, value) -> properties.put(SETTING + name, value));
    properties.put(PROGRESS, progress.toJson());
    session.viewState(
        state -> {
          check.requireFinite(state, progress);
          into.write(Checkpoint.of(state, properties));
        });
    saved = progress.position();
    savedAt = System.nanoTime();
  }

  private Settings settings() {
    if (settings == null) {
      settings = findSettings.get();
    }
    return settings;
  }

  /** Returns a sentence on the latest checkpoint, if there is one. */
  Optional<String> whatIsKept(Progress diverged) {
    if (folder == null || saved == null) {
      return Optional.empty();
    }
    String kept = "The checkpoint from %s is kept in %s".formatted(saved, folder.path());
    // Finite weights may still be large enough to overflow the next loss, at any learning rate.
    return Optional.of(
        diverged.position().equals(saved)
            ? kept
                + ", but its own weights gave this loss. Unless the data is at fault, delete the"
                + " newest file there, so that --resume goes further back."
            : kept + ".");
  }

  @Override
  public void close() {
    if (folder != null) {
      folder.close();
    }
  }
}
