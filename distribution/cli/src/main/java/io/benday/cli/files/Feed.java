package io.benday.cli.files;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.terminal.Console;
import io.benday.data.Table;
import io.benday.data.TensorFiles;
import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/** Binds what is in data files to a model's inputs. */
public final class Feed {
  /** What {@code numpy.savez} calls an array that is given no name. */
  private static final String UNNAMED = "arr_0";

  private final List<Slot> slots;
  private final Optional<String> label;
  private final Console console;
  private final Map<String, Datum> data = new LinkedHashMap<>();
  private final List<String> unused = new ArrayList<>();
  private boolean converts = true;
  private boolean tabular;
  private List<String> featureOrder = new ArrayList<>();

  public Feed(List<Slot> slots, Optional<String> label, Console console) {
    this.slots = slots;
    this.label = label;
    this.console = console;
  }

  /** Returns the feed of one call of a model. */
  public static Feed of(Model model, List<Slot> slots, Console console) {
    Feed feed = new Feed(slots, Optional.empty(), console);
    // These models are fitted on tables, and give an empty cell the meaning "missing".
    feed.tabular =
        model.graph().nodes().stream().anyMatch(node -> node.op().domain().equals("ai.onnx.ml"));
    return feed;
  }

  /** Leaves types as they are stored, for data that is converted a batch at a time. */
  public Feed withoutConversion() {
    converts = false;
    return this;
  }

  /** Shares the order of a table's feature columns with other feeds, which must all agree on it. */
  public Feed sharing(List<String> sharedFeatureOrder) {
    featureOrder = sharedFeatureOrder;
    return this;
  }

  /** Binds a file's one tensor, or the one of that name, to an input. */
  public Feed bind(String name, Path file) {
    Slot slot = Slot.named(name, slots);
    if (DataFiles.is(file, ".pb")) {
      return put(slot, Onnx.readDatum(file, slot.type()).datum(), file);
    }
    if (DataFiles.is(file, ".csv") && bindTable(slot, file)) {
      return this;
    }
    SequencedMap<String, Tensor> tensors = TensorFiles.read(file);
    Tensor tensor = tensors.size() == 1 ? tensors.firstEntry().getValue() : tensors.get(name);
    if (tensor == null) {
      throw new InvalidInputException(
          "%s has no '%s'; it holds %s".formatted(file, name, Slot.quoted(tensors.keySet())));
    }
    return put(slot, tensor, file);
  }

  /** Binds by name to the inputs that have no data yet; a lone unnamed tensor to a lone input. */
  public Feed bindAll(Path file) {
    if (DataFiles.is(file, ".pb")) {
      return bind(DataFiles.slotNamedIn(file, slots).orElseGet(() -> lone(file)).name(), file);
    }
    if (DataFiles.is(file, ".csv") && missing().size() > 1) {
      return bindColumns(file);
    }
    if (DataFiles.is(file, ".csv") && missing().size() == 1 && bindTable(lone(file), file)) {
      return this;
    }
    SequencedMap<String, Tensor> tensors = new LinkedHashMap<>(TensorFiles.read(file));
    for (Slot slot : slots) {
      SequenceFiles.take(slot, tensors)
          .filter(_ -> isOpen(slot))
          .ifPresent(sequence -> put(slot, sequence, file));
    }
    boolean unnamed =
        tensors.size() == 1 && (!DataFiles.isArchive(file) || tensors.containsKey(UNNAMED));
    tensors.forEach(
        (name, tensor) -> {
          if (slots.stream().anyMatch(slot -> slot.name().equals(name) && isOpen(slot))) {
            put(Slot.named(name, slots), tensor, file);
          } else if (unnamed) {
            put(lone(file), tensor, file);
          } else if (!data.containsKey(name)) {
            unused.add(name);
          }
        });
    return this;
  }

  /** Binds a whole file to one input by its header, unless it is to be read as bare numbers. */
  private boolean bindTable(Slot slot, Path file) {
    boolean needsHeader = Cells.needHeader(slot);
    if (!needsHeader && !tabular) {
      return false;
    }
    Table table;
    try {
      table = readTable(file);
    } catch (InvalidInputException e) {
      if (needsHeader) {
        throw e;
      }
      return false; // Real damage is reported when the file is read as bare numbers.
    }
    if (Cells.areOneColumn(slot, table)) {
      unused.addAll(table.without(slot.name()).columnNames());
      put(slot, table.column(slot.name(), Cells.type(slot)), file);
    } else {
      put(slot, Cells.all(slot, table, file), file);
    }
    return true;
  }

  private Table readTable(Path file) {
    return tabular ? Table.read(file).withEmptyAsNaN() : Table.read(file);
  }

  /** A column that is named like an input goes there, and the others to the input that is left. */
  private Feed bindColumns(Path file) {
    Table table = readTable(file);
    for (Slot slot : missing()) {
      if (table.hasColumn(slot.name())) {
        Tensor column = table.column(slot.name(), Cells.type(slot));
        put(slot, column, file);
        table = table.without(slot.name());
      }
    }
    List<Slot> left = missing();
    if (left.size() == 1) {
      requireSameOrder(table, file);
      return put(left.getFirst(), Cells.all(left.getFirst(), table, file), file);
    }
    unused.addAll(table.columnNames());
    return this;
  }

  /** Features bind by position, so the same names in another order would be misread in silence. */
  private void requireSameOrder(Table table, Path file) {
    List<String> names =
        table.columnNames().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    if (featureOrder.isEmpty()) {
      featureOrder.addAll(names);
    }
    require(
        names.equals(featureOrder) || !Set.copyOf(names).equals(Set.copyOf(featureOrder)),
        file + " has its columns in another order than the training data; reorder them to match");
  }

  private Slot lone(Path file) {
    List<Slot> missing = missing();
    if (missing.size() != 1) {
      throw new InvalidInputException(
          "%s holds one unnamed tensor, but data is wanted for %s; use an .npz file with names"
              .formatted(file, Slot.quoted(missing.stream().map(Slot::name).toList())));
    }
    return missing.getFirst();
  }

  private Feed put(Slot slot, Datum datum, Path file) {
    require(isOpen(slot), "input '" + slot.name() + "' is given twice");
    if (!(datum instanceof Tensor tensor && slot.type() instanceof TensorType wanted)) {
      data.put(slot.name(), datum);
      return this;
    }
    DataType found = tensor.dataType();
    DataType target = wanted.dataType();
    // A table's cells have no type or shape of their own, and labels come in any.
    boolean formless = DataFiles.is(file, ".csv") || label.equals(Optional.of(slot.name()));
    if (formless && found != DataType.STRING && target != DataType.STRING) {
      boolean later = !converts && !DataFiles.is(file, ".csv");
      tensor = later ? tensor : Fitting.convert(slot.name(), tensor, target);
      tensor = Fitting.unflatten(tensor, wanted.shape());
    } else if (formless && found == target) {
      tensor = Fitting.unflatten(tensor, wanted.shape());
    } else if (converts && found != target && Fitting.isSameKind(found, target)) {
      tensor = Fitting.convert(slot.name(), tensor, target);
      console.note("converted '%s' from %s to %s".formatted(slot.name(), found, target));
    }
    data.put(slot.name(), tensor);
    return this;
  }

  private boolean isOpen(Slot slot) {
    return !data.containsKey(slot.name());
  }

  /** Returns the inputs that must have data, and have none yet. */
  public List<Slot> missing() {
    return slots.stream().filter(slot -> slot.required() && isOpen(slot)).toList();
  }

  /** Binds data that fits as it is. */
  public void give(Slot slot, Datum datum) {
    data.put(slot.name(), datum);
  }

  /**
   * Returns data for every input that needs it.
   *
   * @param mend how the user gives the data that is missing
   */
  public Map<String, Datum> complete(String mend) {
    for (Slot slot : missing()) {
      if (slot.type() instanceof OptionalType type) {
        give(slot, new OptionalDatum(type, Optional.empty()));
        console.note("the optional input '" + slot.name() + "' is empty");
      }
    }
    if (!missing().isEmpty()) {
      String wanted =
          missing().stream()
              .map(slot -> "'" + slot.name() + "' (" + slot.type() + ")")
              .collect(Collectors.joining(", "));
      String found = unused.isEmpty() ? "" : ", where the data has " + abridged();
      throw new InvalidInputException("missing input " + wanted + found + "; " + mend);
    }
    if (!unused.isEmpty()) {
      console.note("the model has no use for " + abridged());
    }
    return new LinkedHashMap<>(data);
  }

  private String abridged() {
    int shown = Math.min(unused.size(), 8);
    return Slot.quoted(unused.subList(0, shown)) + (shown < unused.size() ? ", ..." : "");
  }
}
