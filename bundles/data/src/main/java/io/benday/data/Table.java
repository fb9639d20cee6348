package io.benday.data;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import io.benday.internal.io.Spool;
import io.benday.internal.io.Unpacking;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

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
 * letter case. Any column can be read as strings, without the space around them. Every failure is
 * an {@link InvalidInputException} that names the file, and for a cell its line and column.
 */
public final class Table {
  private final String source;
  private final Sheet sheet;

  private Table(String source, Sheet sheet) {
    this.source = source;
    this.sheet = sheet;
  }

  /** Reads a file, which may be gzipped, and larger than the heap. */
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
      return parse(Spool.drain(stream), source);
    } catch (IOException e) {
      throw new InvalidInputException(source + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /**
   * Returns the header's names in order. Leading columns without a name are left out if they are
   * empty or only number the rows.
   */
  public List<String> columnNames() {
    return sheet.columns().stream().map(Column::name).toList();
  }

  /** Returns the number of rows below the header. */
  public long rowCount() {
    return sheet.rowCount();
  }

  /** Returns whether a column has that name, in any letter case. */
  public boolean hasColumn(String name) {
    return !ColumnNames.matching(name, columnNames()).isEmpty();
  }

  /** Returns one column, of shape {@code [rows]}. A value that the type cannot hold is an error. */
  public Tensor column(String name, DataType type) {
    return keep(find(name)::equals).toTensor(type).reshape(Shape.of(rowCount()));
  }

  /** Returns the table in which an empty cell, read as a float, is NaN rather than an error. */
  public Table withEmptyAsNaN() {
    return new Table(source, sheet.withEmptyAsNaN());
  }

  /** Returns the table of the other columns. */
  public Table without(String name) {
    return keep(Predicate.not(find(name)::equals));
  }

  /**
   * Returns all cells, as {@code [rows, columns]}. A value that the type cannot hold is an error.
   */
  public Tensor toTensor(DataType type) {
    return naming(source, () -> sheet.toTensor(type));
  }

  private static Table parse(MemorySegment bytes, String source) {
    MemorySegment text =
        naming(source, () -> Gzip.inflateIfCompressed(bytes, new Unpacking(bytes.byteSize())));
    return new Table(source, naming(source, () -> Sheet.read(text, CsvLayout.Header.REQUIRED)));
  }

  private Table keep(Predicate<String> names) {
    List<Column> kept =
        sheet.columns().stream().filter(column -> names.test(column.name())).toList();
    return new Table(source, sheet.withColumns(kept));
  }

  private String find(String name) {
    return naming(source, () -> ColumnNames.find(name, columnNames(), "the header"));
  }

  private static <T> T naming(String source, Supplier<T> work) {
    try {
      return work.get();
    } catch (BendayException e) {
      throw e.at(source);
    }
  }
}
