package io.benday.cli.flags;

import io.benday.cli.files.DataFiles;
import io.benday.cli.files.Feed;
import io.benday.cli.files.Fitting;
import io.benday.cli.files.Slot;
import io.benday.cli.files.StepData;
import io.benday.cli.terminal.Console;
import io.benday.ir.Model;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The files that feed one call of a model. */
public final class InputFlags {
  public static final String MEND = "give it with --inputs FILE or --input NAME=FILE";

  @Option(
      names = "--inputs",
      order = 1,
      paramLabel = "FILE",
      description = "Inputs by name: IDX, " + DataFiles.FORMATS + ". Repeatable.")
  public List<Path> files = new ArrayList<>();

  @Option(
      names = "--input",
      order = 2,
      paramLabel = "NAME=FILE",
      description = "One input, which wins over --inputs. Repeatable.")
  public Map<String, Path> named = new LinkedHashMap<>();

  public Feed bindTo(Feed feed) {
    named.forEach(feed::bind);
    files.forEach(feed::bindAll);
    return feed;
  }

  /** Returns the data of one call. Unless there is an {@code --inputs}, what lacks is made up. */
  public Map<String, Datum> orRandom(
      Model model, ModelFlags modelFlags, int batches, Console console) {
    Feed feed = bindTo(Feed.of(model, modelFlags.inputs(model), console));
    if (files.isEmpty()) {
      RandomInputs random = new RandomInputs();
      for (Slot input : feed.missing()) {
        Tensor data = random.make(input);
        feed.give(input, forEachBatch(data, batches));
        console.note(
            "'%s' is random %s%s"
                .formatted(
                    input.name(),
                    data.type(),
                    input.type().isStatic() ? "" : "; --shape sets its open dimensions"));
      }
    }
    return reshaped(feed.complete(MEND), modelFlags.shapes(model), batches);
  }

  /** Returns the rows of one batch as many times as a call has batches. */
  public static Tensor forEachBatch(Tensor batch, int batches) {
    return batch.shape().rank() == 0
        ? batch
        : StepData.repeated(batch, batches).reshape(StepData.timesRows(batch.shape(), batches));
  }

  /** Returns the data under the shapes that the user has fixed, which are those of one batch. */
  public static Map<String, Datum> reshaped(
      Map<String, Datum> data, Map<String, Shape> shapes, int batches) {
    Map<String, Datum> result = new LinkedHashMap<>(data);
    shapes.forEach(
        (name, shape) -> {
          if (data.get(name) instanceof Tensor tensor) {
            Shape all = shape.size() == tensor.size() ? shape : StepData.timesRows(shape, batches);
            result.put(name, Fitting.reshape(name, tensor, all));
          }
        });
    return result;
  }
}
