package io.benday.cli;

import static io.benday.cli.Subcommand.require;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Reads a file of rows for a training session.
 *
 * @param slots the inputs and the label, with the shapes of one batch
 * @param reshaped the inputs whose shapes the user has given
 */
record DataSetReader(
    List<Slot> slots, Set<String> reshaped, Optional<String> label, Console console) {

  /** Returns the number of rows in a batch, if the inputs' shapes fix it. */
  OptionalInt fixedBatchSize() {
    return slots.stream()
        .filter(slot -> slot.required() && hasRows(slot.shape()))
        .mapToLong(slot -> slot.shape().dimOrUnknown(0))
        .filter(rows -> rows != Shape.UNKNOWN)
        .mapToInt(Math::toIntExact)
        .findFirst();
  }

  Batches read(Path file) {
    Feed feed = new Feed(slots, label, console).bindAll(file);
    try {
      Map<String, Datum> tensors = new LinkedHashMap<>();
      feed.complete("the file must hold each input and the label, by name")
          .forEach((name, datum) -> tensors.put(name, rowsOf(Slot.named(name, slots), datum)));
      Batches rows = Batches.of(tensors);
      fixedBatchSize().ifPresent(size -> requireWholeBatches(file, rows.rows(), size));
      return rows;
    } catch (InvalidInputException e) {
      throw e.at(file.toString());
    }
  }

  /** Returns the rows without a short last batch, if the model cannot take one. */
  Batches usable(Batches rows) {
    return rows.slice(0, rows.rows() - rows.rows() % fixedBatchSize().orElse(1));
  }

  private void requireWholeBatches(Path file, int rows, int size) {
    require(
        size > 0 && rows >= size,
        "there are %s, but the batch size is fixed at %d"
            .formatted(Units.count(rows, "row"), size));
    if (rows % size != 0) {
      console.note(
          "the batch size is fixed at %d, so each pass over %s leaves out %s"
              .formatted(size, file, Units.count(rows % size, "row")));
    }
  }

  private static boolean hasRows(Shape shape) {
    return shape.isRanked() && shape.rank() > 0;
  }

  private Datum rowsOf(Slot slot, Datum datum) {
    if (!(datum instanceof Tensor tensor && hasRows(tensor.shape()) && hasRows(slot.shape()))) {
      return datum;
    }
    Shape wanted = slot.shape().withDim(0, tensor.shape().dim(0));
    if (reshaped.contains(slot.name())) {
      return Fitting.reshape(slot.name(), tensor, wanted);
    }
    require(
        wanted.isCompatibleWith(tensor.shape()),
        "'%s' has shape %s, but its rows must fit %s"
            .formatted(slot.name(), tensor.shape(), slot.type()));
    return tensor;
  }
}
