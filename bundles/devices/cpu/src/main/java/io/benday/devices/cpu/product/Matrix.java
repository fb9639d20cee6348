package io.benday.devices.cpu.product;

import io.benday.cpu.Span;

/**
 * A matrix in memory, with element (row, column) at {@code row * rowStride + column *
 * columnStride}.
 */
public record Matrix(Span data, int rowStride, int columnStride) implements RowSource {

  public static Matrix rowMajor(Span data, int rowStride) {
    return new Matrix(data, rowStride, 1);
  }

  /** Returns whether its columns, and not its rows, are unbroken runs of memory. */
  boolean isColumnMajor() {
    return rowStride == 1 && columnStride != 1;
  }

  int indexOf(int row, int column) {
    return data.offset() + row * rowStride + column * columnStride;
  }

  @Override
  public void copyRow(int row, int from, int count, float[] target, int at) {
    float[] array = data.array();
    int start = indexOf(row, from);
    if (columnStride == 1) {
      System.arraycopy(array, start, target, at, count);
    } else {
      for (int i = 0; i < count; i++) {
        target[at + i] = array[start + i * columnStride];
      }
    }
  }
}
