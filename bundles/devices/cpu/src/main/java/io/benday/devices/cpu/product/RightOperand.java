package io.benday.devices.cpu.product;

import io.benday.cpu.Span;

/** A product's right operand: packed already, or packed a block at a time as it is needed. */
public interface RightOperand {
  /**
   * Returns panels whose element (0, 0) is this operand's (k, column).
   *
   * @param scratch has room for the block, and one more of its rows
   */
  Panels block(int k, int rows, int column, int columns, Span scratch);

  static RightOperand packedOnUse(RowSource source) {
    return (k, rows, column, columns, scratch) -> {
      Panels panels = new Panels(scratch, rows);
      panels.pack(source, k, column, columns, scratch.plus((int) Panels.size(rows, columns)));
      return panels;
    };
  }
}
