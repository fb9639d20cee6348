package io.benday.devices.cpu.loops;

import io.benday.cpu.Span;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a tile's sums: element (row, column) of the target is set to {@code clamp(sum +
 * bias[column] + addend[row][column], low, high)}. A missing term reads a short run of zeros, so
 * that the tile has no branches.
 */
public final class TileEnd {
  /** As wide as the widest tile. */
  private static final float[] ZEROS = new float[256];

  final float[] target;
  final int targetAt;
  final int stride;
  final float[] bias;
  final int biasAt;
  final float[] addend;
  final int addendAt;

  /** All ones where the term is present and else 0, to be and-ed with the index. */
  final int biasMask;

  final int addendMask;
  final float low;
  final float high;

  /** The addend is laid out as the target is, with rows {@code stride} apart, and may be it. */
  public TileEnd(
      Span target, int stride, @Nullable Span bias, @Nullable Span addend, float low, float high) {
    this.target = target.array();
    this.targetAt = target.offset();
    this.stride = stride;
    this.bias = bias == null ? ZEROS : bias.array();
    this.biasAt = bias == null ? 0 : bias.offset();
    this.biasMask = bias == null ? 0 : -1;
    this.addend = addend == null ? ZEROS : addend.array();
    this.addendAt = addend == null ? 0 : addend.offset();
    this.addendMask = addend == null ? 0 : -1;
    this.low = low;
    this.high = high;
  }

  /** Returns the end that only stores, from the start of an array. */
  public static TileEnd bare(float[] target, int stride) {
    return new TileEnd(
        new Span(target, 0), stride, null, null, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);
  }

  /** Finishes and stores one element. NaN passes through the clamp. */
  void store(int row, int column, float sum) {
    int at = row * stride + column;
    float value = sum + bias[biasAt + (column & biasMask)] + addend[addendAt + (at & addendMask)];
    value = value < low ? low : value;
    target[targetAt + at] = value > high ? high : value;
  }
}
