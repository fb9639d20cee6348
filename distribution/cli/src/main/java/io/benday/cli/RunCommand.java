package io.benday.cli;

import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.tensor.Datum;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday run}. */
@Command(description = "Runs a model once.")
final class RunCommand extends Subcommand {
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();

  @Option(
      names = "--output",
      order = 3,
      paramLabel = "FILE",
      description = "Write the outputs here, by name. Without it, they are summarised.")
  @Nullable Path output;

  RunCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  int execute() {
    SessionOptions options = stepFlags.applyTo(sessionFlags.options());
    Model model = modelFlags.read();
    if (output != null) {
      checkOutput(output, model.graph().outputs().size());
    }
    Map<String, Datum> results;
    try (InferenceSession session = host.benday().inference(model, options)) {
      Feed feed = inputFlags.bindTo(new Feed(modelFlags.inputs(model), Optional.empty(), console));
      int batches = stepFlags.count();
      Map<String, Datum> data =
          InputFlags.reshaped(feed.complete(InputFlags.MEND), modelFlags.shapes(model), batches);
      StepData step = StepData.of(data, session.inputs(), batches, 1);
      results = step.joined(session.run(step.tensors()).asMap());
    }
    if (output == null) {
      printValues(results);
    } else {
      DataFiles.write(results, output);
      printTypes(results, output);
    }
    return ExitStatus.DONE;
  }

  private static void checkOutput(Path file, int outputCount) {
    DataFiles.requireOutputFormat(file);
    DataFiles.requireWritable("--output", file);
    require(
        outputCount == 1 || DataFiles.isArchive(file),
        "--output %s holds one tensor, but the model has %d outputs; use .npz or .safetensors"
            .formatted(file, outputCount));
  }

  private void printValues(Map<String, Datum> results) {
    report(
        () -> new Json().with("outputs", each(results, Summary::json)),
        () -> String.join("\n", each(results, Summary::text)));
  }

  private void printTypes(Map<String, Datum> results, Path file) {
    report(
        () ->
            new Json()
                .with("outputs", each(results, (name, it) -> Json.describing(name, it.type())))
                .with("file", file.toString()),
        () ->
            "wrote %s: %s"
                .formatted(
                    file, String.join(", ", each(results, (name, it) -> name + " " + it.type()))));
  }

  private static <T> List<T> each(Map<String, Datum> data, BiFunction<String, Datum, T> describe) {
    return data.entrySet().stream().map(it -> describe.apply(it.getKey(), it.getValue())).toList();
  }
}
