package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;
import static io.benday.devices.cpu.loops.Lanes.MASKS;
import static io.benday.devices.cpu.loops.Lanes.SPECIES;

import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * The register tiles in vector form. Each is as large as leaves registers for the operands that C2
 * loads together; a larger one spills its sums.
 */
final class VectorTiles extends Tiles {
  private static final int EXERCISE_DEPTH = 32;

  private final List<Tiered<Tile>> written = new ArrayList<>();
  private final float[] operands = new float[2 * EXERCISE_DEPTH * Math.max(Tile.GROUP, columns())];
  private final TileEnd nowhere = TileEnd.bare(new float[MAX_ROWS * columns()], columns());

  private VectorTiles() {
    super(LANES, Lanes.REGISTERS > 16 ? new int[] {6, 6, 6, 6} : new int[] {6, 4, 3});
    Tiered.Exercise<Tile> exercise = this::exercise;
    for (Tile.Form form : forms()) {
      written.add(new Tiered<>(() -> TileWriter.write(form, columns()), exercise));
    }
  }

  private void exercise(Tile tile, int turn) {
    tile.multiply(
        1 + turn % EXERCISE_DEPTH, operands, 0, EXERCISE_DEPTH, operands, 0, nowhere, 0, 0);
  }

  /** Returns the supertype, so that a caller can be verified where the Vector API is missing. */
  static Tiles create() {
    return new VectorTiles();
  }

  @Override
  public Tile get(int rows, int vectors, boolean interleaved, int depth) {
    Tile tile =
        written
            .get(indexOf(rows, vectors, interleaved))
            .find((long) depth * rows * vectors * LANES);
    return tile != null ? tile : super.get(rows, vectors, interleaved, depth);
  }

  @Override
  void warmUp() {
    int vectors = columns() / LANES;
    written.get(indexOf(height(vectors, MAX_ROWS), vectors, false)).warmUp();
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
    if (whole < columns && MASKS) {
      finishPart(sums, sumsAt + whole, stride, end, row, rows, column + whole, columns - whole);
    } else if (whole < columns) {
      super.finish(sums, sumsAt + whole, stride, end, row, rows, column + whole, columns - whole);
    }
  }

  /** Finishes fewer columns than a vector holds. */
  private static void finishPart(
      float[] sums,
      int sumsAt,
      int stride,
      TileEnd end,
      int row,
      int rows,
      int column,
      int columns) {
    VectorMask<Float> part = SPECIES.indexInRange(0, columns);
    FloatVector low = FloatVector.broadcast(SPECIES, end.low);
    FloatVector high = FloatVector.broadcast(SPECIES, end.high);
    FloatVector bias =
        FloatVector.fromArray(SPECIES, end.bias, end.biasAt + (column & end.biasMask), part);
    for (int i = 0; i < rows; i++) {
      int at = (row + i) * end.stride + column;
      FloatVector value =
          FloatVector.fromArray(SPECIES, sums, sumsAt + i * stride, part)
              .add(bias)
              .add(
                  FloatVector.fromArray(
                      SPECIES, end.addend, end.addendAt + (at & end.addendMask), part));
      value
          .blend(low, value.lt(low))
          .blend(high, high.lt(value))
          .intoArray(end.target, end.targetAt + at, part);
    }
  }
}
