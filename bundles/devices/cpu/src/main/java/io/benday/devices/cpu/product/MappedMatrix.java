package io.benday.devices.cpu.product;

import io.benday.cpu.Span;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A matrix of floats outside the heap, as in a mapped file. A product reads it a block at a time,
 * so weights that there is no room to keep are never on the heap as a whole.
 */
public record MappedMatrix(MemorySegment data, int rowStride, int columnStride)
    implements RowSource {
  private static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT_UNALIGNED;

  @Override
  public void copy(Rectangle area, Span target, int stride) {
    float[] y = target.array();
    long corner = (long) area.row() * rowStride + (long) area.column() * columnStride;
    if (columnStride == 1) {
      for (int i = 0; i < area.rows(); i++) {
        long from = (corner + (long) i * rowStride) * Float.BYTES;
        MemorySegment.copy(data, FLOAT, from, y, target.offset() + i * stride, area.columns());
      }
      return;
    }
    for (int j = 0; j < area.columns(); j++) {
      long from = corner + (long) j * columnStride;
      for (int i = 0; i < area.rows(); i++) {
        y[target.offset() + i * stride + j] = data.getAtIndex(FLOAT, from + (long) i * rowStride);
      }
    }
  }

  @Override
  public boolean isRowMajor() {
    return columnStride == 1;
  }
}
