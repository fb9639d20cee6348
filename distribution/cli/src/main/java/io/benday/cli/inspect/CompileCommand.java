package io.benday.cli.inspect;

import static io.benday.cli.command.Checks.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.DataFiles;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.flags.StepFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.train.BatchShapes;
import io.benday.cli.train.TrainingFlags;
import io.benday.internal.io.AtomicFile;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Ir;
import io.benday.session.PassObserver;
import io.benday.session.PreparedPlan;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday compile}. */
@Command(
    description = {
      "Compiles a model without running it, and prints the schedule.",
      "With training flags it compiles a training step. The label's type and shape follow from the"
          + " loss."
    })
public final class CompileCommand extends Subcommand {
  private static final String DOT = ".dot";
  private static final String ONNX = ".onnx";

  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();

  @Option(
      names = "--print-after",
      order = 1,
      paramLabel = "PASS",
      split = ",",
      description = "Print the IR after this transform, after Patterns, or after all. Repeatable.")
  List<String> printedPasses = new ArrayList<>();

  @Option(
      names = "--output",
      order = 2,
      paramLabel = "FILE",
      description = "Write the compiled graph for viewing, as .dot or .onnx. Repeatable.")
  List<Path> outputs = new ArrayList<>();

  public CompileCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() {
    SessionOptions options = stepFlags.applyTo(sessionFlags.options());
    Model model = modelFlags.read();
    outputs.forEach(this::checkOutput);
    // With --json, standard output is the document alone.
    PassPrinter printer =
        new PassPrinter(
            printedPasses, host.benday().registry(), json ? console::log : console::print);
    PassObserver observer = printedPasses.isEmpty() ? PassObserver.NONE : printer;
    Listing listing =
        trainingFlags.askForTraining()
            ? forTraining(model, options, observer)
            : forInference(model, options, observer);
    printer.unseen().forEach(pass -> console.note(pass + " did not run"));
    for (Path file : outputs) {
      write(listing.ir(), file);
      listing.ir().update().ifPresent(update -> write(update, updateFile(file)));
    }
    report(listing::toJson, listing::toString);
    return ExitStatus.DONE;
  }

  private Listing forInference(Model model, SessionOptions options, PassObserver observer) {
    Map<String, Shape> shapes = batchShapes(model).forInference();
    Ir ir = host.benday().prepare(model, options, shapes, observer);
    try (InferenceSession session = InferenceSession.fromIr(ir)) {
      return new Listing(ir, session.prepare(Map.of()));
    }
  }

  private Listing forTraining(Model model, SessionOptions options, PassObserver observer) {
    Benday benday = host.benday();
    Map<String, Shape> shapes;
    try (TrainingSession session = trainingFlags.open(benday, model, options)) {
      shapes = batchShapes(model).forTraining(session, benday);
    }
    Ir ir = trainingFlags.prepare(benday, model, options, shapes, observer);
    try (TrainingSession session = TrainingSession.fromIr(ir)) {
      PreparedPlan plan = session.prepare(shapes);
      return new Listing(ir, plan);
    }
  }

  private BatchShapes batchShapes(Model model) {
    return new BatchShapes(model, modelFlags, trainingFlags, console);
  }

  private void checkOutput(Path file) {
    String name = file.toString();
    require(
        name.endsWith(DOT) || name.endsWith(ONNX),
        "--output " + file + ": the name must end in .dot or .onnx, to tell the format");
    DataFiles.requireWritable("--output", file);
    for (Path written : List.of(file, updateFile(file))) {
      require(
          !DataFiles.areOne(written, modelFlags.file),
          "--output " + file + " would replace the model with a picture of it; name another file");
    }
  }

  private static Path updateFile(Path file) {
    return file.resolveSibling(
        String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ".update$0"));
  }

  private void write(Ir ir, Path file) {
    if (file.toString().endsWith(DOT)) {
      AtomicFile.write(file, out -> out.write(new Dot(ir).toString().getBytes(UTF_8)));
    } else {
      Onnx.writeForViewing(ir.graph(), ir.schedule(), file);
    }
    console.note("wrote " + file);
  }
}
