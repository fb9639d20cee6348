package io.benday.devices.cpu.product;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;

/**
 * A matrix in memory, with element (row, column) at {@code row * rowStride + column *
 * columnStride}. One of the strides is 1.
 */
public record Matrix(Span data, int rowStride, int columnStride) implements RowSource {

  public static Matrix rowMajor(Span data, int rowStride) {
    return new Matrix(data, rowStride, 1);
  }

  @Override
  public Matrix fromRow(int first) {
    return new Matrix(data.plus(first * rowStride), rowStride, columnStride);
  }

  @Override
  public boolean isRowMajor() {
    return columnStride == 1;
  }

  int indexOf(int row, int column) {
    return data.offset() + row * rowStride + column * columnStride;
  }

  @Override
  public void copy(Rectangle area, Span target, int stride) {
    float[] x = data.array();
    float[] y = target.array();
    int from = indexOf(area.row(), area.column());
    int to = target.offset();
    if (isRowMajor()) {
      Simd.COPIES.runs(x, from, rowStride, y, to, stride, area.rows(), area.columns());
    } else {
      Simd.COPIES.transpose(x, from, columnStride, y, to, stride, area.columns(), area.rows());
    }
  }
}
