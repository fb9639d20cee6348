package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column of a CSV file, and how its cells are kept in 64 bits each. A cell
 * that is no number is an error only if the column is used.
 */
final class Column {
  private static final int LONGEST_QUOTE = 40;

  private final String name;
  private final int index;

  /** Cells are integers down to this row, so that none is rounded; from it on, doubles' bits. */
  private long firstDoubleRow = Long.MAX_VALUE;

  private long size;
  private boolean blank = true;
  private boolean countsFromZero = true;
  private boolean countsFromOne = true;
  private @Nullable String firstFault;

  /** The first cell that is neither a number nor empty. */
  private @Nullable String firstText;

  Column(String name, int index) {
    this.name = name;
    this.index = index;
  }

  String name() {
    return name;
  }

  /** Returns the position in the file, counted from 0. */
  int index() {
    return index;
  }

  /** Returns the type that holds every cell as it is. */
  DataType dataType() {
    return firstDoubleRow == Long.MAX_VALUE ? DataType.INT64 : DataType.FLOAT64;
  }

  boolean isUnnamedAndEmpty() {
    return name.isEmpty() && blank;
  }

  /** Returns whether these are the unnamed row numbers that pandas and R write. */
  boolean isRowNumbers() {
    return name.isEmpty() && (countsFromZero || countsFromOne);
  }

  /** Takes note of the next cell, and returns the bits to keep for it. */
  long add(String cell, @Nullable Number number, long line) {
    long row = size++;
    blank &= cell.isEmpty();
    countsFromZero &= number instanceof Long count && count == row;
    countsFromOne &= number instanceof Long count && count == row + 1;
    if (number == null) {
      if (firstFault == null) {
        firstFault =
            at(line) + (cell.isEmpty() ? "a number is missing" : quote(cell) + " is no number");
      }
      if (cell.isEmpty()) {
        firstDoubleRow = Math.min(firstDoubleRow, row);
      } else if (firstText == null) {
        firstText = at(line) + quote(cell) + " is no number";
      }
      return Double.doubleToRawLongBits(Double.NaN);
    }
    if (number instanceof Double) {
      firstDoubleRow = Math.min(firstDoubleRow, row);
    }
    return row < firstDoubleRow
        ? number.longValue()
        : Double.doubleToRawLongBits(number.doubleValue());
  }

  void requireNumbers(boolean orEmpty) {
    String fault = orEmpty ? firstText : firstFault;
    if (fault != null) {
      throw new InvalidInputException(fault);
    }
  }

  /** Sets an element of a tensor to the cell for which {@link #add} returned these bits. */
  void decode(long bits, long row, long line, Tensor target, long element) {
    boolean integer = row < firstDoubleRow;
    double value = integer ? (double) bits : Double.longBitsToDouble(bits);
    if (integer) {
      target.setLong(element, bits);
    } else {
      target.setDouble(element, value);
    }
    if (!Conversion.keeps(value, target, element)) {
      String text = integer ? Long.toString(bits) : Double.toString(value);
      throw new InvalidInputException(at(line) + text + " does not fit " + target.dataType());
    }
  }

  private String at(long line) {
    return "line %d, column %s: ".formatted(line, name.isEmpty() ? index + 1 : "'" + name + "'");
  }

  private static String quote(String cell) {
    String shown = cell.length() > LONGEST_QUOTE ? cell.substring(0, LONGEST_QUOTE) + "..." : cell;
    return "'" + shown.replaceAll("\\p{Cntrl}", "?") + "'";
  }
}
