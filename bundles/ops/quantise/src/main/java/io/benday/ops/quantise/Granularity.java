package io.benday.ops.quantise;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.Shape;

/**
 * Which scale and zero point each element has: one for the whole tensor, one for each index of an
 * axis, or one for each block along an axis. The tensor is seen as {@code [outer, length, inner]}.
 *
 * @param block the block's size, or 0 if there are none
 */
record Granularity(int outer, int length, int inner, int block) {
  private static final int SCALE = 1;
  private static final int ZERO_POINT = 2;

  /** Elements that lie together, and whose parameters lie 0 or 1 apart. */
  interface Run {
    void visit(int start, int end, int parameter, int step);
  }

  /** Checks the scale and the zero point of a QuantizeLinear or a DequantizeLinear. */
  static void check(Operands operands) {
    long block = operands.attributes().getInt("block_size", 0);
    if (block < 0) {
      throw operands.invalid("attribute 'block_size' must not be negative, but is " + block);
    }
    Shape x = operands.shape(0);
    Shape scale = operands.shape(SCALE);
    if (!scale.isStatic()) {
      return;
    }
    if (operands.has(ZERO_POINT) && operands.shape(ZERO_POINT).isStatic()) {
      Shape zero = operands.shape(ZERO_POINT);
      if (!zero.equals(scale) && (zero.size() != 1 || scale.size() != 1)) {
        throw operands.invalid(
            "the zero point has shape %s, but must have the scale's, %s".formatted(zero, scale));
      }
    }
    if (scale.size() != 1 && x.isRanked()) {
      int axis = axis(operands);
      long length = x.dimOrUnknown(axis);
      Shape wanted =
          block == 0
              ? Shape.of(length)
              : x.withDim(axis, length == Shape.UNKNOWN ? length : Math.ceilDiv(length, block));
      if (!scale.isCompatibleWith(wanted)) {
        throw operands.invalid(
            "the scale has shape %s, but an input of shape %s with axis=%d and block_size=%d needs %s or a scalar"
                .formatted(scale, x, axis, block, wanted));
      }
    }
  }

  static Granularity of(Operands operands) {
    Shape x = operands.shape(0);
    if (operands.shape(SCALE).size() == 1 || x.size() == 0) {
      return new Granularity(1, 1, Math.toIntExact(x.size()), 0);
    }
    int axis = axis(operands);
    return new Granularity(
        (int) x.size(0, axis),
        (int) x.dim(axis),
        (int) x.size(axis + 1, x.rank()),
        (int) Math.min(operands.attributes().getInt("block_size", 0), x.dim(axis)));
  }

  /** A vector has only one axis to mean, and exporters leave the default of 1 on a bias. */
  private static int axis(Operands operands) {
    Shape x = operands.shape(0);
    long axis = operands.attributes().getInt("axis", 1);
    return x.rank() == 1 && axis == 1 ? 0 : x.axis(axis);
  }

  /** Returns the zero points as floats, which hold those of 16 bits exactly. */
  static float[] zeroPoints(Invocation call) {
    return call.has(ZERO_POINT)
        ? call.input(ZERO_POINT).toFloatArray()
        : new float[Math.toIntExact(call.input(SCALE).size())];
  }

  void forEachRun(Invocation call, Run run) {
    int blocks = block == 0 ? 0 : Math.ceilDiv(length, block);
    for (int row = 0; row < outer; row++) {
      call.checkCancelled();
      int start = row * length * inner;
      if (inner == 1 && block == 0) {
        run.visit(start, start + length, 0, 1);
      } else if (inner == 1) {
        for (int i = 0; i < blocks; i++) {
          run.visit(
              start + i * block, start + Math.min(length, (i + 1) * block), row * blocks + i, 0);
        }
      } else {
        for (int i = 0; i < length; i++, start += inner) {
          int parameter = block == 0 ? i : (row * blocks + i / block) * inner;
          run.visit(start, start + inner, parameter, block == 0 ? 0 : 1);
        }
      }
    }
  }
}
