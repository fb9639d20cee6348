package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of a CSV file. A cell that is no number is an error only if the column is used. */
final class Column {
  private static final int LONGEST_QUOTE = 40;

  private final String name;
  private final String title;
  private final List<Long> lines;

  /** Integers while every cell is one, so that none is rounded; from then on, doubles' bits. */
  private long[] cells = new long[16];

  private int size;
  private boolean integers = true;
  private boolean blank = true;
  private @Nullable String firstFault;

  /** Takes the list, which the caller fills, of the line that each row is on. */
  Column(String name, int index, List<Long> lines) {
    this.name = name;
    this.title = name.isEmpty() ? "column " + (index + 1) : "column '" + name + "'";
    this.lines = lines;
  }

  /** Returns {@code [rows, columns]}. */
  static Tensor toTensor(List<Column> columns, int rows, DataType type) {
    if (type == DataType.STRING) {
      throw new InvalidInputException("a CSV file gives numbers, not strings; use .npy for those");
    }
    Tensor tensor = Tensor.zeros(TensorType.of(type, rows, columns.size()));
    for (int index = 0; index < columns.size(); index++) {
      columns.get(index).copyTo(tensor, index, columns.size());
    }
    return tensor;
  }

  String name() {
    return name;
  }

  boolean holdsIntegers() {
    return integers;
  }

  /** Returns whether this is only a margin, or the row numbers that pandas and R write. */
  boolean isFiller(boolean belowHeader) {
    boolean counts = belowHeader && integers && firstFault == null && size > 0;
    for (int row = 0; counts && row < size; row++) {
      counts = cells[row] == row + (cells[0] == 1 ? 1 : 0);
    }
    return name.isEmpty() && (blank || counts);
  }

  void add(String cell, @Nullable Number number) {
    if (size == cells.length) {
      cells = Arrays.copyOf(cells, size + size / 2);
    }
    blank &= cell.isEmpty();
    if (number instanceof Double && integers) {
      integers = false;
      Arrays.setAll(cells, row -> Double.doubleToRawLongBits((double) cells[row]));
    }
    if (number != null) {
      cells[size] =
          integers ? number.longValue() : Double.doubleToRawLongBits(number.doubleValue());
    } else if (firstFault == null) {
      firstFault =
          at(size) + (cell.isEmpty() ? "a number is missing" : quote(cell) + " is no number");
    }
    size++;
  }

  private void copyTo(Tensor tensor, int first, long stride) {
    if (firstFault != null) {
      throw new InvalidInputException(firstFault);
    }
    DataType type = tensor.dataType();
    for (int row = 0; row < size; row++) {
      long index = first + row * stride;
      long cell = cells[row];
      double value = integers ? (double) cell : Double.longBitsToDouble(cell);
      if (integers) {
        tensor.setLong(index, cell);
      } else {
        tensor.setDouble(index, value);
      }
      double kept = tensor.getDouble(index);
      if (type.isFloating() ? Double.isFinite(value) && !Double.isFinite(kept) : kept != value) {
        String text = integers ? Long.toString(cell) : Double.toString(value);
        throw new InvalidInputException(at(row) + text + " does not fit " + type);
      }
    }
  }

  private String at(int row) {
    return "line " + lines.get(row) + ", " + title + ": ";
  }

  private static String quote(String cell) {
    String shown = cell.length() > LONGEST_QUOTE ? cell.substring(0, LONGEST_QUOTE) + "..." : cell;
    return "'" + shown.replaceAll("\\p{Cntrl}", "?") + "'";
  }
}
