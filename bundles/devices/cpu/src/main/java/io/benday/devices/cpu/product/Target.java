package io.benday.devices.cpu.product;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.TileEnd;
import io.benday.devices.cpu.ops.Activation;
import org.jspecify.annotations.Nullable;

/**
 * Where a product goes, and what is done to it on the way, while it is still in registers or the
 * nearest cache: {@code activation(product + bias + residual)}.
 *
 * @param stride how far apart the rows of the result, and of the residual, lie
 */
public record Target(
    Span data, int stride, @Nullable Span bias, @Nullable Span residual, Activation activation) {

  public static Target plain(Span data, int stride) {
    return new Target(data, stride, null, null, Activation.NONE);
  }

  /** Returns the target whose element (0, 0) is this one's (row, column). */
  public Target from(int row, int column) {
    int skipped = row * stride + column;
    return new Target(
        data.plus(skipped),
        stride,
        bias == null ? null : bias.plus(column),
        residual == null ? null : residual.plus(skipped),
        activation);
  }

  /** Returns how tiles end in one of the passes that together make up a long sum. */
  public TileEnd end(boolean first, boolean last) {
    Activation bounds = last ? activation : Activation.NONE;
    return new TileEnd(
        data, stride, first ? bias : null, first ? residual : data, bounds.low(), bounds.high());
  }

  /** Applies to finished rows the part of the activation that a tile cannot. */
  public void applyCurve(int row, int rows, int column, int columns) {
    if (activation.curve() != null) {
      float[] array = data.array();
      for (int i = row; i < row + rows; i++) {
        int at = data.offset() + i * stride + column;
        Simd.MAPS.map(activation.curve(), array, at, array, at, array, at, columns);
      }
    }
  }
}
