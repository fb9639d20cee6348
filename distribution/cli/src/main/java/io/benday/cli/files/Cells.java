package io.benday.cli.files;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.terminal.Units;
import io.benday.data.Table;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.MapType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes an input's data of the cells of a table. */
final class Cells {
  private Cells() {}

  static DataType type(Slot slot) {
    ValueType type = slot.type() instanceof MapType map ? map.value() : slot.type();
    return type instanceof TensorType tensor ? tensor.dataType() : DataType.FLOAT32;
  }

  /** A header could not be told from a row of text, and a map takes its keys from it. */
  static boolean needHeader(Slot slot) {
    return slot.type() instanceof MapType || type(slot) == DataType.STRING;
  }

  /** Returns whether the input takes one column, and one is named like it. */
  static boolean areOneColumn(Slot slot, Table table) {
    return slot.type() instanceof TensorType type
        && table.hasColumn(slot.name())
        && type.shape().isRanked()
        && (type.shape().rank() == 1
            || (type.shape().rank() == 2 && type.shape().dimOrUnknown(1) == 1));
  }

  /** Returns the whole table as a tensor or, for a map, its one row under the columns' names. */
  static Datum all(Slot slot, Table table, Path file) {
    if (!(slot.type() instanceof MapType map)) {
      return table.toTensor(type(slot));
    }
    require(
        table.rowCount() == 1,
        "%s has %s, but '%s' is one map; give its keys in the header, and one row"
            .formatted(file, Units.count(table.rowCount(), "row"), slot.name()));
    Tensor row = table.withEmptyAsNaN().toTensor(type(slot));
    List<String> names = table.columnNames();
    Map<Object, Object> entries = new LinkedHashMap<>();
    for (int column = 0; column < names.size(); column++) {
      Object key =
          map.key() == DataType.STRING ? names.get(column) : integer(names.get(column), file);
      if (row.dataType() == DataType.STRING) {
        entries.put(key, row.getString(column));
      } else if (row.dataType().isInteger()) {
        entries.put(key, row.getLong(column));
      } else if (!Double.isNaN(row.getDouble(column))) {
        entries.put(key, row.getDouble(column));
      }
    }
    return MapDatum.of(map.key(), row.dataType(), entries);
  }

  private static Long integer(String key, Path file) {
    try {
      return Long.valueOf(key);
    } catch (NumberFormatException e) {
      throw new InvalidInputException(
          file + ": the map's keys are integers, but a column is named '" + key + "'", e);
    }
  }
}
