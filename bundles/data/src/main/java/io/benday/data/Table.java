package io.benday.data;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.io.FileBytes;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;

/**
 * The named columns of a CSV file with a header. Immutable.
 *
 * {@snippet :
 * Table digits = Table.read(Path.of("digits.csv"));
 * Tensor labels = digits.column("digit", DataType.INT64);
 * Tensor pixels = digits.without("digit").toTensor(DataType.FLOAT32);
 * }
 *
 * <p>A name finds the column that is spelled so, or failing that, the one that differs only in
 * letter case. Columns of text do no harm until they are asked for. Every failure is an {@link
 * InvalidInputException} that names the file, and for a cell its line and column.
 */
public final class Table {
  private static final int NAMES_LISTED = 12;

  private final String source;
  private final List<Column> columns;
  private final int rowCount;

  private Table(String source, List<Column> columns, int rowCount) {
    this.source = source;
    this.columns = columns;
    this.rowCount = rowCount;
  }

  public static Table read(Path file) {
    return parse(FileBytes.read(file), file.toString());
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param source what errors call the stream
   */
  public static Table read(InputStream stream, String source) {
    try {
      return parse(MemorySegment.ofArray(stream.readAllBytes()), source);
    } catch (IOException e) {
      throw new InvalidInputException(source + ": cannot be read: " + e.getMessage(), e);
    }
  }

  public List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  public int rowCount() {
    return rowCount;
  }

  public boolean hasColumn(String name) {
    return !named(name).isEmpty();
  }

  /** Returns one column, of shape {@code [rows]}. A value that the type cannot hold is an error. */
  public Tensor column(String name, DataType type) {
    return new Table(source, List.of(find(name)), rowCount)
        .toTensor(type)
        .reshape(Shape.of(rowCount));
  }

  /** Returns the table of the other columns. */
  public Table without(String name) {
    Column dropped = find(name);
    return new Table(
        source, columns.stream().filter(column -> !column.equals(dropped)).toList(), rowCount);
  }

  /**
   * Returns all cells, as {@code [rows, columns]}. A value that the type cannot hold is an error.
   */
  public Tensor toTensor(DataType type) {
    try {
      return Column.toTensor(columns, rowCount, type);
    } catch (BendayException e) {
      throw e.at(source);
    }
  }

  private static Table parse(MemorySegment bytes, String source) {
    try {
      Sheet sheet = Sheet.read(bytes, /* needsHeader= */ true);
      return new Table(source, sheet.columns(), sheet.rowCount());
    } catch (BendayException e) {
      throw e.at(source);
    }
  }

  private List<Column> named(String name) {
    List<Column> exact = columns.stream().filter(column -> column.name().equals(name)).toList();
    return exact.isEmpty()
        ? columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).toList()
        : exact;
  }

  private Column find(String name) {
    List<Column> found = named(name);
    if (found.size() > 1) {
      throw new InvalidInputException(
          "%s: %d columns are named '%s'; rename all but one"
              .formatted(source, found.size(), name));
    }
    if (found.isEmpty()) {
      List<String> listed = columnNames().subList(0, Math.min(columns.size(), NAMES_LISTED));
      throw new InvalidInputException(
          "%s: no column is named '%s'; the header has %s%s"
              .formatted(
                  source,
                  name,
                  String.join(", ", listed),
                  columns.size() > NAMES_LISTED ? ", ..." : ""));
    }
    return found.getFirst();
  }
}
