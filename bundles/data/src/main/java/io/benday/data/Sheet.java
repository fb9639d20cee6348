package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.benday.data.CsvRows.Row;
import io.benday.error.InvalidInputException;
import io.benday.io.FileBytes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The columns of a CSV file, found below whatever title and header it has. */
record Sheet(List<Column> columns, int rowCount) {

  static Sheet read(MemorySegment bytes, boolean needsHeader) {
    if (bytes.byteSize() > Integer.MAX_VALUE - 8) {
      throw new InvalidInputException("a CSV file may have 2 GB at most; save the data as .npy");
    }
    if (FileBytes.startsWith(bytes, "PK\3\4")) {
      throw new InvalidInputException("this is a workbook or a zip archive; save it as CSV");
    }
    try {
      return read(CsvRows.of(bytes.toArray(JAVA_BYTE)), needsHeader);
    } catch (CsvParseException e) {
      throw CsvRows.malformed(e);
    }
  }

  private static Sheet read(CsvRows rows, boolean needsHeader) {
    List<Row> sample = rows.sample();
    if (sample.isEmpty()) {
      throw new InvalidInputException("the file is empty");
    }
    int width = usualWidth(sample);
    int titles = (int) sample.stream().takeWhile(row -> isTitle(row, width)).count();
    Row top = sample.get(titles);
    boolean hasHeader = needsHeader ? hasText(top) : isSurelyHeader(top);
    if (!hasHeader && titles > 0) {
      Row above = sample.get(titles - 1);
      // It may be no title, but the header of numbers that their decimal commas have split.
      boolean maybeSplit = rows.separator() == ',' && width <= 2 * above.cells().size();
      if (needsHeader || (maybeSplit && !isComment(above))) {
        throw ragged(top, above);
      }
    }
    if (!hasHeader && needsHeader) {
      throw new InvalidInputException(
          "line " + top.line() + " holds numbers; add a header above it that names the columns");
    }
    return fill(rows, top, hasHeader);
  }

  private static Sheet fill(CsvRows rows, Row top, boolean hasHeader) {
    List<String> names = hasHeader ? names(top) : Collections.nCopies(top.cells().size(), "");
    List<Long> lines = new ArrayList<>();
    List<Column> columns =
        IntStream.range(0, names.size())
            .mapToObj(index -> new Column(names.get(index), index, lines))
            .toList();
    Numerals numerals = new Numerals();
    long firstLine = top.line() + (hasHeader ? 1 : 0);
    rows.all()
        .filter(row -> row.line() >= firstLine)
        .forEachOrdered(
            row -> {
              if (row.cells().size() > columns.size()) {
                throw ragged(row, top);
              }
              lines.add(row.line());
              for (int index = 0; index < columns.size(); index++) {
                String cell = index < row.cells().size() ? row.cells().get(index) : "";
                columns.get(index).add(cell, numerals.read(cell, row.line()));
              }
            });
    if (lines.isEmpty()) {
      throw new InvalidInputException("there are no rows of numbers below line " + top.line());
    }
    numerals.requireUnambiguous(rows.separator());
    return new Sheet(
        columns.stream().dropWhile(column -> column.isFiller(hasHeader)).toList(), lines.size());
  }

  /** Of widths that are equally common, takes the largest. */
  private static int usualWidth(List<Row> sample) {
    return sample.subList(sample.size() / 2, sample.size()).stream()
        .collect(groupingBy(row -> row.cells().size(), counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .orElseThrow()
        .getKey();
  }

  private static boolean isTitle(Row row, int usualWidth) {
    return row.cells().size() < usualWidth
        && hasText(row)
        && !Numerals.isNumber(row.cells().getFirst());
  }

  private static boolean isComment(Row row) {
    return row.cells().getFirst().startsWith("#");
  }

  private static boolean hasText(Row row) {
    return row.cells().stream().anyMatch(cell -> !cell.isEmpty() && !Numerals.isNumber(cell));
  }

  /** A first row of numbers with one slip in it must not be dropped as a header. */
  private static boolean isSurelyHeader(Row row) {
    return row.cells().stream().noneMatch(Numerals::isNumber);
  }

  private static List<String> names(Row header) {
    List<String> names = new ArrayList<>(header.cells());
    // NumPy writes its header as a comment.
    names.set(0, names.getFirst().replaceFirst("^# ", ""));
    return names;
  }

  private static InvalidInputException ragged(Row row, Row above) {
    return new InvalidInputException(
        "line %d has %d cells, but line %d has %d; look for a stray separator or decimal comma"
            .formatted(row.line(), row.cells().size(), above.line(), above.cells().size()));
  }
}
