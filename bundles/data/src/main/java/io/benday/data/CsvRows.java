package io.benday.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.benday.error.InvalidInputException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The rows of a CSV file that are not blank, split at the separator that the file uses. */
final class CsvRows {
  /**
   * A row whose cells have no space around them, and whose last cell is not empty.
   *
   * @param widthAsWritten the number of cells with the empty ones at the end
   */
  record Row(long line, List<String> cells, int widthAsWritten) {
    String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }
  }

  /** Commas and spaces come last, as cells often hold them where they separate nothing. */
  private static final String SEPARATORS = ";\t|, ";

  private static final int SAMPLE_ROWS = 100;
  private static final int LONGEST_BYTE_ORDER_MARK = 4;

  private final MemorySegment bytes;
  private final char separator;

  private CsvRows(MemorySegment bytes, char separator) {
    this.bytes = bytes;
    this.separator = separator;
  }

  static CsvRows of(MemorySegment bytes) {
    return SEPARATORS
        .chars()
        .mapToObj(separator -> new CsvRows(bytes, (char) separator))
        .filter(CsvRows::splitsMostRows)
        .findFirst()
        .orElseGet(() -> new CsvRows(bytes, ','));
  }

  char separator() {
    return separator;
  }

  Stream<Row> all() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        // The detection garbles input that is shorter than the longest mark.
        .detectBomHeader(bytes.byteSize() >= LONGEST_BYTE_ORDER_MARK)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(separator > ' ')
        .ofCsvRecord(new SegmentStream(bytes), UTF_8)
        .stream()
        .map(this::tidy)
        .filter(row -> !row.cells().isEmpty());
  }

  /** Returns enough of the first rows to tell how the file is laid out. */
  List<Row> sample() {
    return all().limit(SAMPLE_ROWS).toList();
  }

  static InvalidInputException malformed(CsvParseException failure) {
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    return new InvalidInputException(
        "this is not well-formed CSV; check its quotes (%s: %s)"
            .formatted(failure.getMessage(), cause.getMessage()),
        failure);
  }

  private boolean splitsMostRows() {
    try {
      // The later rows, as the first may be a title.
      List<Row> rows = sample();
      rows = rows.subList(rows.size() / 2, rows.size());
      return 2 * rows.stream().filter(this::splits).count() > rows.size();
    } catch (CsvParseException _) {
      return false;
    }
  }

  /** The spaces of a sentence separate nothing. */
  private boolean splits(Row row) {
    List<String> cells = row.cells();
    return cells.size() > 1
        && (separator != ' '
            || 2 * cells.stream().filter(Numerals::isNumber).count() >= cells.size());
  }

  private Row tidy(CsvRecord record) {
    List<String> cells = new ArrayList<>(record.getFields());
    cells.replaceAll(cell -> cell.replace('\u00a0', ' ').strip());
    if (separator == ' ') {
      cells.removeIf(String::isEmpty);
    }
    int widthAsWritten = cells.size();
    while (!cells.isEmpty() && cells.getLast().isEmpty()) {
      cells.removeLast();
    }
    return new Row(record.getStartingLineNumber(), cells, widthAsWritten);
  }
}
