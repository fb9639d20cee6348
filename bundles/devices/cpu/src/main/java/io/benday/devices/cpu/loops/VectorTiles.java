package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;

/**
 * The register tiles in vector form. Four rows by two vectors gives eight independent sums, which
 * keeps two FMA units busy; C2 spills the sums of most larger tiles, which halves their speed.
 */
final class VectorTiles extends Tiles {
  private static final int COLUMNS = 2 * LANES;

  private VectorTiles() {}

  /** Returns the supertype, so that a caller can be verified where the Vector API is missing. */
  static Tiles create() {
    return new VectorTiles();
  }

  @Override
  public int columns() {
    return COLUMNS;
  }

  @Override
  public void multiply(int depth, float[] scratch, int aAt, float[] b, int bAt) {
    FloatVector c00 = FloatVector.zero(SPECIES);
    FloatVector c01 = FloatVector.zero(SPECIES);
    FloatVector c10 = FloatVector.zero(SPECIES);
    FloatVector c11 = FloatVector.zero(SPECIES);
    FloatVector c20 = FloatVector.zero(SPECIES);
    FloatVector c21 = FloatVector.zero(SPECIES);
    FloatVector c30 = FloatVector.zero(SPECIES);
    FloatVector c31 = FloatVector.zero(SPECIES);
    // Counting in the scratch's own indices saves two of the loop's 22 instructions.
    for (int k = aAt, row = bAt; k < aAt + depth; k++, row += COLUMNS) {
      FloatVector b0 = FloatVector.fromArray(SPECIES, b, row);
      FloatVector b1 = FloatVector.fromArray(SPECIES, b, row + LANES);
      FloatVector a0 = FloatVector.broadcast(SPECIES, scratch[k]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      FloatVector a1 = FloatVector.broadcast(SPECIES, scratch[k + ROW_STRIDE]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      FloatVector a2 = FloatVector.broadcast(SPECIES, scratch[k + 2 * ROW_STRIDE]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      FloatVector a3 = FloatVector.broadcast(SPECIES, scratch[k + 3 * ROW_STRIDE]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
    }
    c00.intoArray(scratch, 0);
    c01.intoArray(scratch, LANES);
    c10.intoArray(scratch, 2 * LANES);
    c11.intoArray(scratch, 3 * LANES);
    c20.intoArray(scratch, 4 * LANES);
    c21.intoArray(scratch, 5 * LANES);
    c30.intoArray(scratch, 6 * LANES);
    c31.intoArray(scratch, 7 * LANES);
  }

  @Override
  public void multiplyTransposed(int depth, float[] scratch, int aAt, float[] b, int bAt) {
    FloatVector c00 = FloatVector.zero(SPECIES);
    FloatVector c01 = FloatVector.zero(SPECIES);
    FloatVector c10 = FloatVector.zero(SPECIES);
    FloatVector c11 = FloatVector.zero(SPECIES);
    FloatVector c20 = FloatVector.zero(SPECIES);
    FloatVector c21 = FloatVector.zero(SPECIES);
    FloatVector c30 = FloatVector.zero(SPECIES);
    FloatVector c31 = FloatVector.zero(SPECIES);
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = FloatVector.fromArray(SPECIES, b, bAt + k * COLUMNS);
      FloatVector b1 = FloatVector.fromArray(SPECIES, b, bAt + k * COLUMNS + LANES);
      FloatVector a0 = FloatVector.broadcast(SPECIES, scratch[aAt + k * ROWS]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      FloatVector a1 = FloatVector.broadcast(SPECIES, scratch[aAt + k * ROWS + 1]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      FloatVector a2 = FloatVector.broadcast(SPECIES, scratch[aAt + k * ROWS + 2]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      FloatVector a3 = FloatVector.broadcast(SPECIES, scratch[aAt + k * ROWS + 3]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
    }
    c00.intoArray(scratch, 0);
    c01.intoArray(scratch, LANES);
    c10.intoArray(scratch, 2 * LANES);
    c11.intoArray(scratch, 3 * LANES);
    c20.intoArray(scratch, 4 * LANES);
    c21.intoArray(scratch, 5 * LANES);
    c30.intoArray(scratch, 6 * LANES);
    c31.intoArray(scratch, 7 * LANES);
  }

  @Override
  public void finish(
      float[] sums,
      int sumsAt,
      int stride,
      TileEnd end,
      int row,
      int rows,
      int column,
      int columns) {
    FloatVector low = FloatVector.broadcast(SPECIES, end.low);
    FloatVector high = FloatVector.broadcast(SPECIES, end.high);
    // In locals, as C2 would read the fields again after each turn's safepoint.
    float[] addend = end.addend;
    float[] target = end.target;
    int addendAt = end.addendAt;
    int addendMask = end.addendMask;
    int targetAt = end.targetAt;
    int targetStride = end.stride;
    int whole = SPECIES.loopBound(columns);
    for (int j = 0; j < whole; j += LANES) {
      FloatVector bias =
          FloatVector.fromArray(SPECIES, end.bias, end.biasAt + ((column + j) & end.biasMask));
      // Not a counted loop, which C2 would give a costly preamble for its four turns.
      for (int from = sumsAt + j, at = row * targetStride + column + j, left = 1 << rows;
          left > 1;
          left >>= 1) {
        FloatVector value =
            FloatVector.fromArray(SPECIES, sums, from)
                .add(bias)
                .add(FloatVector.fromArray(SPECIES, addend, addendAt + (at & addendMask)));
        value
            .blend(low, value.lt(low))
            .blend(high, high.lt(value))
            .intoArray(target, targetAt + at);
        from += stride;
        at += targetStride;
      }
    }
    super.finish(sums, sumsAt + whole, stride, end, row, rows, column + whole, columns - whole);
  }

  @Override
  public void spreadOverPanels(
      float[] row, int rowAt, int count, float[] panels, int at, int panelStride) {
    for (int panel = 0; panel < count; panel++) {
      int from = rowAt + panel * COLUMNS;
      int to = at + panel * panelStride;
      FloatVector.fromArray(SPECIES, row, from).intoArray(panels, to);
      FloatVector.fromArray(SPECIES, row, from + LANES).intoArray(panels, to + LANES);
    }
  }

  /** Works on four pixels at a time, which share the loads of the filter. The last ones repeat. */
  @Override
  public void depthwise(
      float[] x,
      int xAt,
      int xStep,
      Taps taps,
      float[] w,
      int wAt,
      TileEnd end,
      int row,
      int pixels) {
    int whole = SPECIES.loopBound(end.stride);
    for (int pixel = 0; pixel < pixels; ) {
      int first = pixels >= 4 ? Math.min(pixel, pixels - 4) : pixel;
      int spread = pixels >= 4 ? 1 : 0;
      fourPixels(
          x,
          xAt + first * xStep,
          xStep * spread,
          taps,
          w,
          wAt,
          end,
          row + first,
          end.stride * spread,
          whole);
      pixel += 1 + 3 * spread;
    }
    depthwiseFrom(whole, x, xAt, xStep, taps, w, wAt, end, row, pixels);
  }

  private static void fourPixels(
      float[] x,
      int xAt,
      int xStep,
      Taps taps,
      float[] w,
      int wAt,
      TileEnd end,
      int row,
      int step,
      int channels) {
    FloatVector low = FloatVector.broadcast(SPECIES, end.low);
    FloatVector high = FloatVector.broadcast(SPECIES, end.high);
    int[] offsets = taps.offsets;
    int[] indices = taps.indices;
    for (int channel = 0; channel < channels; channel += LANES) {
      FloatVector s0 =
          FloatVector.fromArray(SPECIES, end.bias, end.biasAt + (channel & end.biasMask));
      FloatVector s1 = s0;
      FloatVector s2 = s0;
      FloatVector s3 = s0;
      for (int tap = 0; tap < offsets.length; tap++) {
        FloatVector weight =
            FloatVector.fromArray(SPECIES, w, wAt + indices[tap] * end.stride + channel);
        int at = xAt + offsets[tap] + channel;
        s0 = FloatVector.fromArray(SPECIES, x, at).fma(weight, s0);
        s1 = FloatVector.fromArray(SPECIES, x, at + xStep).fma(weight, s1);
        s2 = FloatVector.fromArray(SPECIES, x, at + 2 * xStep).fma(weight, s2);
        s3 = FloatVector.fromArray(SPECIES, x, at + 3 * xStep).fma(weight, s3);
      }
      int to = end.targetAt + row * end.stride + channel;
      s0.blend(low, s0.lt(low)).blend(high, high.lt(s0)).intoArray(end.target, to);
      s1.blend(low, s1.lt(low)).blend(high, high.lt(s1)).intoArray(end.target, to + step);
      s2.blend(low, s2.lt(low)).blend(high, high.lt(s2)).intoArray(end.target, to + 2 * step);
      s3.blend(low, s3.lt(low)).blend(high, high.lt(s3)).intoArray(end.target, to + 3 * step);
    }
  }
}
