package io.benday.cli.shell;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.DataFiles;
import io.benday.cli.inspect.InspectCommand;
import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.onnx.Onnx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The shell's small commands on loaded models. */
final class ShellModels {
  static final String NAME_OR_FILE = "NAME|FILE";

  private ShellModels() {}

  static Json describe(LoadedModel model) {
    return new Json()
        .with("name", model.name)
        .with("file", model.modelFlags.file)
        .with("device", model.device())
        .with("steps", model.stepCount())
        .with("unsaved", model.isUnsaved())
        .with("lacks", model.lacks());
  }

  @Command(
      description = "Lists the loaded models. A * marks the one that commands take by default.")
  static final class Models extends Subcommand {
    private final Workbench bench;

    Models(Host host, Console console, Workbench bench) {
      super(host, console);
      this.bench = bench;
    }

    @Override
    public int execute() {
      report(() -> bench.models().stream().map(ShellModels::describe).toList(), this::table);
      return ExitStatus.DONE;
    }

    private String table() {
      Columns table = new Columns("").row("  NAME", "DEVICE", "FILE", "STATE");
      for (LoadedModel model : bench.models()) {
        String mark = bench.isCurrent(model) ? "* " : "  ";
        table.row(mark + model.name, model.device(), model.modelFlags.file, state(model));
      }
      return bench.models().isEmpty() ? "no model is loaded" : table.toString();
    }

    private static String state(LoadedModel model) {
      List<String> lacks = model.lacks();
      return (model.stepCount() == 0 ? "" : "step " + model.stepCount() + ", ")
          + (model.isUnsaved() ? "not saved, " : "")
          + (lacks.isEmpty() ? "ready" : "waits for " + String.join("; ", lacks));
    }
  }

  @Command(
      description = "Shows a model's inputs, outputs, ops and weights, and what is unsupported.")
  static final class Inspect extends Subcommand {
    @Parameters(
        arity = "0..1",
        paramLabel = NAME_OR_FILE,
        description = "A loaded model, or an ONNX file. Default: the one last loaded or named.")
    @Nullable String name;

    private final Workbench bench;

    Inspect(Host host, Console console, Workbench bench) {
      super(host, console);
      this.bench = bench;
    }

    @Override
    public int execute() {
      InspectCommand command = new InspectCommand(host, console);
      command.json = json;
      if (name != null && bench.find(name).isEmpty() && Files.exists(Path.of(name))) {
        command.modelFlags.file = Path.of(name);
        command.sessionFlags.device = bench.device;
        return command.execute();
      }
      LoadedModel loaded = bench.select(name);
      command.modelFlags = loaded.modelFlags;
      return command.inspect(loaded.model, loaded.options());
    }
  }

  @Command(
      description = "Writes a model, with its present weights, as plain ONNX for inference.",
      customSynopsis = "save [NAME] FILE")
  static final class Save extends Subcommand {
    @Parameters(arity = "1..2", paramLabel = NAME_OR_FILE, hidden = true)
    List<String> words = new ArrayList<>();

    private final Workbench bench;

    Save(Host host, Console console, Workbench bench) {
      super(host, console);
      this.bench = bench;
    }

    @Override
    public int execute() {
      require(
          words.size() == 2 || bench.find(words.getFirst()).isEmpty(),
          "name the file too: save %1$s %1$s-trained.onnx".formatted(words.getFirst()));
      LoadedModel loaded = bench.select(words.size() == 2 ? words.getFirst() : null);
      Path file = Path.of(words.getLast());
      DataFiles.requireWritableModel("save", file);
      loaded.training().ifPresentOrElse(it -> it.save(file), () -> Onnx.write(loaded.model, file));
      report(() -> new Json().with("name", loaded.name).with("file", file), () -> "wrote " + file);
      return ExitStatus.DONE;
    }
  }

  @Command(description = "Closes a model, and frees its memory.")
  static final class Unload extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = Workbench.NAME_HELP)
    @Nullable String name;

    private final Workbench bench;

    Unload(Host host, Console console, Workbench bench) {
      super(host, console);
      this.bench = bench;
    }

    @Override
    public int execute() {
      LoadedModel loaded = name == null ? bench.select(null) : bench.named(name);
      String loss = loaded.isUnsaved() ? ", and its unsaved weights" : "";
      bench.remove(loaded);
      report(() -> new Json().with("name", loaded.name), () -> "unloaded " + loaded.name + loss);
      return ExitStatus.DONE;
    }
  }
}
