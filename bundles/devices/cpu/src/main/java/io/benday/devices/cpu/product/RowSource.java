package io.benday.devices.cpu.product;

/** A matrix that can copy out part of a row. It need not exist in memory as a whole. */
public interface RowSource {
  void copyRow(int row, int from, int count, float[] target, int at);
}
