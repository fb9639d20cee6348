package io.benday.cli.shell;

import io.benday.cli.command.Failure;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.flags.StepFlags;
import io.benday.cli.train.EpochFlags;
import io.benday.cli.train.TrainingFlags;
import io.benday.error.BendayException;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model in the shell. It has at most one session, which opens when it is first possible: a model
 * may be loaded before the bundle that it needs.
 */
final class LoadedModel implements AutoCloseable {
  final String name;
  final Model model;
  final ModelFlags modelFlags;
  final StepFlags stepFlags;
  private final Benday benday;
  private final SessionOptions options;
  private final OptionBundles optionBundles;
  private String device;
  private RememberedFlags flags;
  private @Nullable InferenceSession inference;
  private @Nullable OpenTraining training;

  LoadedModel(String name, Benday benday, RememberedFlags flags, ModelFlags file, String device) {
    this.name = name;
    this.benday = benday;
    this.flags = flags;
    this.device = device;
    modelFlags = file;
    stepFlags = flags.fill(new StepFlags());
    SessionFlags sessionFlags = flags.fill(new SessionFlags());
    options = stepFlags.applyTo(sessionFlags.options());
    optionBundles = new OptionBundles(sessionFlags, benday.registry());
    model = file.read();
    file.shapes(model);
  }

  RememberedFlags flags() {
    return flags;
  }

  String device() {
    return device;
  }

  SessionOptions options() {
    return options.withDevice(device);
  }

  /** Opens the session that the flags ask for, unless it is open. */
  void open() {
    catchUp();
    if (inference == null && training == null) {
      if (flags.fill(new TrainingFlags()).askForTraining()) {
        training = newTraining(flags);
      } else {
        inference();
      }
    }
  }

  InferenceSession inference() {
    if (inference == null) {
      inference = benday.inference(model, options());
    }
    return inference;
  }

  Optional<OpenTraining> training() {
    return Optional.ofNullable(training);
  }

  /** Opens a session from the weights of the file, which {@link #adopt} may then keep. */
  OpenTraining newTraining(RememberedFlags wanted) {
    SessionOptions seeded = wanted.fill(new EpochFlags()).applyTo(options());
    return new OpenTraining(wanted.fill(new TrainingFlags()).open(benday, model, seeded));
  }

  void adopt(OpenTraining next, RememberedFlags nextFlags) {
    if (!next.equals(training)) {
      close();
    }
    training = next;
    flags = nextFlags;
  }

  /** A model that waits for an op cannot be compiled for the device, so its session moves later. */
  void moveTo(String next) {
    if (benday.unsupported(model).isEmpty()) {
      moveSession(next);
    }
    device = next;
  }

  /** Makes a move that had to wait. */
  void catchUp() {
    moveSession(device);
  }

  private void moveSession(String next) {
    if (inference != null && !inference.deviceName().equals(next)) {
      inference.moveTo(next);
    }
    if (training != null && !training.session().deviceName().equals(next)) {
      training.session().moveTo(next);
    }
  }

  long stepCount() {
    return training().map(OpenTraining::session).map(TrainingSession::stepCount).orElse(0L);
  }

  boolean isUnsaved() {
    return training != null && training.isUnsaved();
  }

  /** Returns what the model needs, and the installed bundles lack. */
  List<String> lacks() {
    if (!Workbench.devices(benday).containsKey(device)) {
      return List.of("the device " + device);
    }
    try {
      boolean isOpen = inference != null || training != null;
      return Stream.concat(
              benday.unsupported(model).stream(),
              optionBundles.missingFrom(benday.registry(), isOpen))
          .toList();
    } catch (BendayException e) {
      return List.of("a sound plug-in: " + Failure.of(e).oneLine());
    }
  }

  @Override
  public void close() {
    if (inference != null) {
      inference.close();
    }
    if (training != null) {
      training.session().close();
    }
    inference = null;
    training = null;
  }
}
