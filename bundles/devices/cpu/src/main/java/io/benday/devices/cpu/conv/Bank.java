package io.benday.devices.cpu.conv;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.product.Panels;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.ir.Attributes;
import io.benday.tensor.Shape;

/**
 * A node's weights, which are its input 1 in ONNX's layout, as the filters of a convolution.
 *
 * @param filters how many each group has
 * @param channels how many each group has
 * @param reversed whether they serve an input gradient: flipped, with filters and channels swapped
 */
record Bank(int groups, int filters, int channels, int taps, boolean reversed) {
  /** About how many rows are turned at a time, so that they stay in the L1 cache. */
  private static final int RUN_ROWS = 80;

  static Bank of(Attributes attributes, Shape weights) {
    int groups = (int) attributes.getInt("group", 1);
    int taps = (int) weights.size(2, weights.rank());
    return new Bank(groups, (int) weights.dim(0) / groups, (int) weights.dim(1), taps, false);
  }

  Bank reverse() {
    return new Bank(groups, channels, filters, taps, !reversed);
  }

  boolean isDepthwise() {
    return groups > 1 && filters == 1 && channels == 1;
  }

  int size() {
    return groups * filters * channels * taps;
  }

  /** Returns how many channels {@link #turn} takes at most. */
  int run() {
    return Math.min(channels, Math.max(1, RUN_ROWS / taps));
  }

  int runs() {
    return Math.ceilDiv(channels, run());
  }

  /** Returns the floats that {@link #turn} fills at most. */
  int turnedSize() {
    return run() * taps * Panels.WIDTH;
  }

  /**
   * Copies weights to the start of the scratch as rows of a panel: one for each channel and tap,
   * with the filters along it.
   *
   * @param area rows are channels, and columns are filters, both counted within the group
   */
  void turn(Span weights, int group, Rectangle area, float[] scratch) {
    float[] w = weights.array();
    int start = weights.offset() + group * filters * channels * taps;
    if (!reversed) {
      int from = start + (area.column() * channels + area.row()) * taps;
      Simd.COPIES.transpose(
          w, from, channels * taps, scratch, 0, Panels.WIDTH, area.columns(), area.rows() * taps);
      return;
    }
    for (int i = 0; i < area.rows(); i++) {
      int from = start + ((area.row() + i) * filters + area.column()) * taps;
      int lastTap = ((i + 1) * taps - 1) * Panels.WIDTH;
      Simd.COPIES.transpose(w, from, taps, scratch, lastTap, -Panels.WIDTH, area.columns(), taps);
    }
  }
}
