package io.benday.devices.cpu.loops;

/**
 * A register tile: it holds a block of a product's sums in registers while it streams the operands
 * past them. Nearly all of a model's time is spent in these.
 */
public interface Tile {
  /** How many rows of an interleaved left operand lie side by side. Each tile's rows divide it. */
  int GROUP = 12;

  /**
   * What a tile is made for. No size of a model's is among it, so a few forms serve every model.
   *
   * @param vectors its width
   * @param interleaved whether the left operand's element (i, k) is at {@code k * GROUP + i}, and
   *     not at {@code i * aStride + k}
   */
  record Form(int rows, int vectors, boolean interleaved) {}

  /**
   * Multiplies rows by a panel, and stores the sums from (row, column) of the end's target on.
   *
   * @param b holds element (k, j) at {@code bAt + k * Tiles.columns() + j}
   */
  void multiply(
      int depth,
      float[] a,
      int aAt,
      int aStride,
      float[] b,
      int bAt,
      TileEnd end,
      int row,
      int column);
}
