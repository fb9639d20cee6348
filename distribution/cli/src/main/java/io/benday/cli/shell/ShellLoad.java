package io.benday.cli.shell;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.Slot;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.flags.StepFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.train.TrainingFlags;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The shell's {@code load}. */
@Command(
    description = {
      "Loads a model, and keeps it open.",
      "One that lacks an op stays loaded, and works once a bundle provides the op."
    },
    customSynopsis = "load MODEL [as NAME] [FLAGS]")
final class ShellLoad extends Subcommand {
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(index = "1", arity = "0..1", paramLabel = "as", hidden = true)
  @Nullable String as;

  @Parameters(index = "2", arity = "0..1", paramLabel = "ALIAS", hidden = true)
  @Nullable String alias;

  private final Workbench bench;

  ShellLoad(Host host, Console console, Workbench bench) {
    super(host, console);
    this.bench = bench;
  }

  @Override
  public int execute() {
    require(
        as == null || (as.equals("as") && alias != null),
        "write it like: load MODEL as NAME; a path with spaces needs quotes");
    String name =
        alias != null
            ? alias
            : String.valueOf(modelFlags.file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    require(
        bench.find(name).filter(LoadedModel::isUnsaved).isEmpty(),
        "'%s' has trained weights that are not saved; save or unload it, or add: as NAME"
            .formatted(name));
    String device = Objects.requireNonNullElse(sessionFlags.device, bench.device);
    require(
        sessionFlags.device != null || Workbench.devices(host.benday()).containsKey(device),
        "device '%s' has left; choose another for new models with: device NAME".formatted(device));
    LoadedModel loaded =
        new LoadedModel(name, host.benday(), RememberedFlags.NONE.with(spec), modelFlags, device);
    open(loaded);
    bench.add(loaded);
    report(() -> ShellModels.describe(loaded), () -> summary(loaded));
    return ExitStatus.DONE;
  }

  private void open(LoadedModel loaded) {
    try {
      loaded.open();
    } catch (InvalidModelException e) {
      throw e.at(modelFlags.file.toString());
    } catch (UnsupportedModelException e) {
      if (loaded.lacks().isEmpty()) {
        throw e.at(modelFlags.file.toString());
      }
      bench.add(loaded);
      throw new UnsupportedModelException(
          "%s: %s\n'%s' stays loaded, and will work after: install JAR"
              .formatted(modelFlags.file, e.getMessage(), loaded.name));
    }
  }

  private String summary(LoadedModel loaded) {
    return "loaded %s on %s%s: %s -> %s"
        .formatted(
            loaded.name,
            loaded.device(),
            loaded.training().isPresent() ? ", for training" : "",
            list(modelFlags.inputs(loaded.model)),
            list(Slot.outputsOf(loaded.model.graph())));
  }

  private static String list(List<Slot> slots) {
    return slots.stream()
        .filter(Slot::required)
        .map(
            slot ->
                slot.type().equals(ValueType.unknown())
                    ? slot.name()
                    : slot.name() + " " + slot.type())
        .collect(Collectors.joining(", "));
  }
}
