package io.benday.cli.shell;

import io.benday.cli.train.Divergence;
import io.benday.cli.train.Progress;
import io.benday.cli.train.StateCheck;
import io.benday.error.RunFailedException;
import io.benday.session.TrainingSession;
import java.nio.file.Path;

/** A training session that stays open between the shell's commands, and where it has got to. */
final class OpenTraining {
  private final TrainingSession session;
  private final StateCheck check;
  private Progress progress = new Progress();
  private long savedStep;

  OpenTraining(TrainingSession session) {
    this.session = session;
    this.check = StateCheck.of(session);
  }

  TrainingSession session() {
    return session;
  }

  Progress progress() {
    return progress;
  }

  /** Starts the count of epochs again, since a position means nothing in other batches. */
  void startOnOtherBatches() {
    progress = new Progress();
  }

  boolean isUnsaved() {
    return session.stepCount() != savedStep;
  }

  void save(Path file) {
    try {
      session.viewWeights(weights -> check.requireFinite(weights, progress));
    } catch (Divergence e) {
      throw new RunFailedException(e.getMessage() + ", so the model was not saved");
    }
    session.save(file);
    savedStep = session.stepCount();
  }
}
