package io.benday.cli.shell;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.flags.InputFlags;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.OutputFlags;
import io.benday.cli.run.RunCommand;
import io.benday.cli.terminal.Console;
import io.benday.session.TrainingSession;
import io.benday.tensor.Datum;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The shell's {@code run}. */
@Command(
    description = {
      "Runs a model once, on files or on random inputs.",
      "A model in training runs as inference would, with its present weights."
    })
final class ShellRun extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = Workbench.NAME_HELP)
  @Nullable String name;

  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin OutputFlags outputFlags = new OutputFlags();

  @Option(
      names = "--shape",
      order = 60,
      paramLabel = "NAME=1x128",
      description = "Fix an input's shape for this run. Repeatable.")
  List<String> shapeTexts = new ArrayList<>();

  private final Workbench bench;

  ShellRun(Host host, Console console, Workbench bench) {
    super(host, console);
    this.bench = bench;
  }

  @Override
  public int execute() {
    LoadedModel loaded = bench.select(name);
    outputFlags.check(loaded.model);
    loaded.open();
    Map<String, Datum> results =
        loaded
            .training()
            .map(training -> evaluate(training.session(), loaded))
            .orElseGet(() -> infer(loaded));
    outputFlags.deliver(results, this);
    return ExitStatus.DONE;
  }

  private Map<String, Datum> evaluate(TrainingSession session, LoadedModel loaded) {
    return session.evaluate(inputs(loaded, 1)).asMap();
  }

  private Map<String, Datum> infer(LoadedModel loaded) {
    int batches = loaded.stepFlags.count();
    return RunCommand.run(loaded.inference(), inputs(loaded, batches), batches);
  }

  private Map<String, Datum> inputs(LoadedModel loaded, int batches) {
    ModelFlags shapes = new ModelFlags();
    shapes.shapeTexts.addAll(loaded.modelFlags.shapeTexts);
    shapes.shapeTexts.addAll(shapeTexts);
    return inputFlags.orRandom(loaded.model, shapes, batches, console);
  }
}
