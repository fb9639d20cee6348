package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.benday.data.CsvRows.Row;
import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import io.benday.internal.io.Spool;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The numbers of a CSV file, parsed in one pass.
 *
 * @param columns those that hold data, or some of them
 * @param records 64-bit words: for each row its line number, then a cell for each of the file's
 *     columns
 * @param text reads the rows again, for the columns that are wanted as strings
 * @param emptyIsNaN whether a column of floats may have empty cells
 */
record Sheet(
    List<Column> columns,
    boolean hasHeader,
    long rowCount,
    MemorySegment records,
    Supplier<Stream<Row>> text,
    boolean emptyIsNaN) {

  static Sheet read(MemorySegment bytes, CsvLayout.Header header) {
    if (FileBytes.startsWith(bytes, "PK\3\4")) {
      throw new InvalidInputException("this is a workbook or a zip archive; save it as CSV");
    }
    try {
      CsvRows rows = CsvRows.of(bytes);
      return parse(rows, CsvLayout.of(rows, header));
    } catch (CsvParseException e) {
      throw CsvRows.malformed(e);
    }
  }

  Sheet withColumns(List<Column> chosen) {
    return new Sheet(chosen, hasHeader, rowCount, records, text, emptyIsNaN);
  }

  Sheet withEmptyAsNaN() {
    return new Sheet(columns, hasHeader, rowCount, records, text, true);
  }

  /** Returns {@code [rows, columns]}, as {@code int64} if every cell is an integer. */
  Tensor toTensor() {
    boolean integers = columns.stream().allMatch(column -> column.dataType() == DataType.INT64);
    return toTensor(integers ? DataType.INT64 : DataType.FLOAT64);
  }

  /** Returns {@code [rows, columns]}. */
  Tensor toTensor(DataType type) {
    if (type == DataType.STRING) {
      Stream<String> cells =
          text.get().flatMap(row -> columns.stream().map(column -> row.cell(column.index())));
      return Tensor.of(cells.toArray(String[]::new), rowCount, columns.size());
    }
    return Spool.tensor(
        TensorType.of(type, rowCount, columns.size()),
        (first, block) -> copyRows(offset -> first + offset, block));
  }

  /** Fills each row of the target from the row that the function gives for its position. */
  void copyRows(LongUnaryOperator rowAt, Tensor target) {
    columns.forEach(column -> column.requireNumbers(emptyIsNaN && target.dataType().isFloating()));
    long recordWords = records.byteSize() / Long.BYTES / rowCount;
    long element = 0;
    for (long position = 0; position < target.shape().dim(0); position++) {
      long row = rowAt.applyAsLong(position);
      long start = row * recordWords;
      long line = records.getAtIndex(JAVA_LONG_UNALIGNED, start);
      for (Column column : columns) {
        long bits = records.getAtIndex(JAVA_LONG_UNALIGNED, start + 1 + column.index());
        column.decode(bits, row, line, target, element++);
      }
    }
  }

  private static Sheet parse(CsvRows rows, CsvLayout layout) {
    List<String> names = layout.names();
    List<Column> columns =
        IntStream.range(0, names.size()).mapToObj(at -> new Column(names.get(at), at)).toList();
    Numerals numerals = new Numerals();
    long[] record = new long[1 + columns.size()];
    long rowCount = 0;
    try (Spool records = new Spool()) {
      for (Iterator<Row> data = rows.all().filter(layout::isData).iterator(); data.hasNext(); ) {
        Row row = data.next();
        if (row.cells().size() > columns.size()) {
          throw CsvLayout.ragged(row, layout.top());
        }
        record[0] = row.line();
        for (Column column : columns) {
          String cell = row.cell(column.index());
          record[1 + column.index()] =
              column.add(cell, numerals.read(cell, row.line()), row.line());
        }
        records.append(MemorySegment.ofArray(record));
        rowCount++;
      }
      if (rowCount == 0) {
        throw new InvalidInputException(
            "there are no rows of numbers below line " + layout.top().line());
      }
      numerals.requireUnambiguous(rows.separator());
      return new Sheet(
          withData(columns, layout),
          layout.hasHeader(),
          rowCount,
          records.finish(),
          () -> rows.all().filter(layout::isData),
          false);
    }
  }

  /** Only a header can tell a margin from a column whose numbers are all missing. */
  private static List<Column> withData(List<Column> columns, CsvLayout layout) {
    if (layout.hasHeader()) {
      return columns.stream()
          .dropWhile(column -> column.isUnnamedAndEmpty() || column.isRowNumbers())
          .toList();
    }
    for (Column column : columns) {
      if (column.isUnnamedAndEmpty()) {
        throw new InvalidInputException(
            ("column %d is empty, from line %d to the end; fill it, remove its separator, or add a"
                    + " header that names the other columns")
                .formatted(column.index() + 1, layout.top().line()));
      }
    }
    return columns;
  }
}
