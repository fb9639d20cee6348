package io.benday.devices.cpu.product;

import io.benday.cpu.Span;

/** A product's right operand: packed already, or packed a block at a time as it is needed. */
public interface RightOperand {
  /** Returns panels that hold an area from their element (0, 0) on. The scratch has room for it. */
  Panels block(Rectangle area, Span scratch);

  static RightOperand packedOnUse(RowSource source) {
    return (area, scratch) -> {
      Panels panels = new Panels(scratch, area.rows());
      panels.pack(source, area);
      return panels;
    };
  }
}
