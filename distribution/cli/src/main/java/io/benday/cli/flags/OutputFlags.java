package io.benday.cli.flags;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.Subcommand;
import io.benday.cli.files.DataFiles;
import io.benday.cli.terminal.Json;
import io.benday.ir.Model;
import io.benday.tensor.Datum;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the results of one call of a model go. */
public final class OutputFlags {
  @Option(
      names = "--output",
      order = 3,
      paramLabel = "FILE",
      description = "Write the outputs here, by name. Without it, they are summarised.")
  @Nullable Path file;

  /** Refuses a file that could not take the model's outputs, before the model runs. */
  public void check(Model model) {
    if (file != null) {
      int count = model.graph().outputs().size();
      DataFiles.requireOutputFormat(file);
      DataFiles.requireWritable("--output", file);
      require(
          count == 1 || DataFiles.isArchive(file) || DataFiles.is(file, ".csv"),
          "--output %s holds one tensor, but the model has %d outputs; use .npz or .safetensors"
              .formatted(file, count));
    }
  }

  public void deliver(Map<String, Datum> results, Subcommand command) {
    if (file == null) {
      command.report(
          () -> new Json().with("outputs", each(results, Summary::json)),
          () -> String.join("\n", each(results, Summary::text)));
    } else {
      DataFiles.write(results, file);
      printTypes(results, file, command);
    }
  }

  private static void printTypes(Map<String, Datum> results, Path file, Subcommand command) {
    command.report(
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
