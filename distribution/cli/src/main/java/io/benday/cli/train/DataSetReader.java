package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.files.Feed;
import io.benday.cli.files.Fitting;
import io.benday.cli.files.Slot;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Units;
import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Reads files of rows for a training session, without copying them.
 *
 * @param slots the inputs and the label, with the shapes of one batch
 * @param reshaped the inputs whose shapes the user has given
 * @param featureOrder the feature columns of the first table that was read
 */
public record DataSetReader(
    List<Slot> slots,
    Set<String> reshaped,
    Optional<String> label,
    Conversion conversion,
    List<String> featureOrder,
    Console console) {

  public static DataSetReader of(
      Model model,
      TrainingSession session,
      ModelFlags modelFlags,
      TrainingFlags trainingFlags,
      Console console) {
    List<Slot> slots = modelFlags.inputs(model, session);
    return new DataSetReader(
        slots,
        modelFlags.shapes(model).keySet(),
        trainingFlags.lossFlags.label(),
        Conversion.of(slots, modelFlags.inputs(model), trainingFlags.scales),
        new ArrayList<>(),
        console);
  }

  /** Returns the number of rows that the model takes at once, if the inputs' shapes fix it. */
  OptionalInt fixedBatchSize() {
    return slots.stream()
        .filter(slot -> slot.required() && hasRows(slot.shape()))
        .mapToLong(slot -> slot.shape().dimOrUnknown(0))
        .filter(rows -> rows != Shape.UNKNOWN)
        .mapToInt(Math::toIntExact)
        .findFirst();
  }

  /** Returns a feed that leaves types as they are stored. */
  public Feed feed() {
    return new Feed(slots, label, console).withoutConversion().sharing(featureOrder);
  }

  /** Reads the files that a flag names, each as {@code FILE} or {@code NAME=FILE}. */
  Batches read(String flag, List<String> sources) {
    Feed feed = feed();
    for (String source : sources) {
      if (isNamed(source)) {
        int split = source.indexOf('=');
        feed.bind(source.substring(0, split), Path.of(source.substring(split + 1)));
      }
    }
    sources.stream().filter(source -> !isNamed(source)).map(Path::of).forEach(feed::bindAll);
    String files = String.join(" and ", sources);
    try {
      String mend = "name each input and the label in the file, or add " + flag + " NAME=FILE";
      Batches rows = Batches.of(fitted(feed.complete(mend)), conversion);
      fixedBatchSize().ifPresent(size -> requireWholeBatches(files, rows.rows(), size));
      return rows;
    } catch (InvalidInputException e) {
      throw e.at(files);
    }
  }

  private static boolean isNamed(String source) {
    return source.contains("=") && !Files.exists(Path.of(source));
  }

  /** Gives each tensor's rows the shape that its input wants, and tells of conversions to come. */
  public Map<String, Datum> fitted(Map<String, Datum> data) {
    Map<String, Datum> fitted = new LinkedHashMap<>(data);
    data.forEach(
        (name, datum) -> {
          if (datum instanceof Tensor tensor) {
            noteConversion(name, tensor);
            fitted.put(name, rowsOf(Slot.named(name, slots), tensor));
          }
        });
    return fitted;
  }

  private void noteConversion(String name, Tensor tensor) {
    DataType found = tensor.dataType();
    DataType target = conversion.target(name, tensor);
    if (found != target && !conversion.scales(name) && !label.equals(Optional.of(name))) {
      boolean pixels = found == DataType.UINT8 && target.isFloating();
      console.note(
          "converted '%s' from %s to %s%s"
              .formatted(name, found, target, pixels ? "; --scale 1/255 would give 0 to 1" : ""));
    }
  }

  private void requireWholeBatches(String files, long rows, int size) {
    require(
        size > 0 && rows >= size,
        "there are %s, but the batch size is fixed at %d"
            .formatted(Units.count(rows, "row"), size));
    if (rows % size != 0) {
      console.note(
          "the batch size is fixed at %d, so each pass over %s leaves out %s"
              .formatted(size, files, Units.count(rows % size, "row")));
    }
  }

  private static boolean hasRows(Shape shape) {
    return shape.isRanked() && shape.rank() > 0;
  }

  private Tensor rowsOf(Slot slot, Tensor tensor) {
    if (!hasRows(tensor.shape()) || !hasRows(slot.shape())) {
      return tensor;
    }
    Shape wanted = slot.shape().withDim(0, tensor.shape().dim(0));
    if (reshaped.contains(slot.name())) {
      return Fitting.reshape(slot.name(), tensor, wanted);
    }
    if (wanted.isCompatibleWith(tensor.shape())) {
      return tensor;
    }
    String misfit =
        "'%s' has shape %s, but its rows must fit %s"
            .formatted(slot.name(), tensor.shape(), slot.type());
    require(wanted.isStatic() && wanted.size() == tensor.size(), misfit);
    require(
        Fitting.keepsAxes(tensor.shape(), wanted),
        misfit + "; the sizes agree, but the axes seem to be in another order, so transpose it");
    return tensor.reshape(wanted);
  }
}
