package io.benday.data;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.benday.data.CsvRows.Row;
import io.benday.error.InvalidInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Where the table in a CSV file starts, below whatever title it has.
 *
 * @param top the header, or the first row of numbers where there is none
 */
record CsvLayout(Row top, boolean hasHeader) {
  /** How sure the reader is that the file has a header. */
  enum Header {
    /** A first row with any text in it is the header, and a file with none is refused. */
    REQUIRED,
    /** A first row with any text in it is the header. */
    LIKELY,
    /** Only a first row without numbers is a header, as the reader drops it unseen. */
    OPTIONAL
  }

  static CsvLayout of(CsvRows rows, Header header) {
    boolean needsHeader = header == Header.REQUIRED;
    List<Row> sample = rows.sample();
    if (sample.isEmpty()) {
      throw new InvalidInputException("the file is empty");
    }
    int width = usualWidth(sample);
    int titles = (int) sample.stream().takeWhile(row -> isTitle(row, width)).count();
    Row top = sample.get(titles);
    boolean hasHeader = header == Header.OPTIONAL ? isSurelyHeader(top) : hasText(top);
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
    return new CsvLayout(top, hasHeader);
  }

  /** Returns a name for each column, which may be empty. */
  List<String> names() {
    if (!hasHeader) {
      return Collections.nCopies(top.widthAsWritten(), "");
    }
    List<String> names = new ArrayList<>(top.cells());
    // NumPy writes its header as a comment.
    names.set(0, names.getFirst().replaceFirst("^# ", ""));
    return names;
  }

  boolean isData(Row row) {
    return row.line() >= top.line() + (hasHeader ? 1 : 0);
  }

  static InvalidInputException ragged(Row row, Row above) {
    return new InvalidInputException(
        "line %d has %d cells, but line %d has %d; look for a stray separator or decimal comma"
            .formatted(row.line(), row.cells().size(), above.line(), above.cells().size()));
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
}
