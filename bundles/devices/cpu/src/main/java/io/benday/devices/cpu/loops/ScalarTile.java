package io.benday.devices.cpu.loops;

/** A tile in plain Java. Where there are vector tiles, it gives their results bit for bit. */
record ScalarTile(Tile.Form form, int lanes, int panelWidth) implements Tile {
  @Override
  public void multiply(
      int depth,
      float[] a,
      int aAt,
      int aStride,
      float[] b,
      int bAt,
      TileEnd end,
      int row,
      int column) {
    int depthStep = form.interleaved() ? GROUP : 1;
    for (int i = 0; i < form.rows(); i++) {
      int rowAt = aAt + (form.interleaved() ? i : i * aStride);
      for (int j = 0; j < form.vectors() * lanes; j += 4) {
        float c0 = 0;
        float c1 = 0;
        float c2 = 0;
        float c3 = 0;
        for (int k = 0, at = bAt + j; k < depth; k++, at += panelWidth) {
          float left = a[rowAt + k * depthStep];
          c0 = Simd.multiplyAdd(left, b[at], c0);
          c1 = Simd.multiplyAdd(left, b[at + 1], c1);
          c2 = Simd.multiplyAdd(left, b[at + 2], c2);
          c3 = Simd.multiplyAdd(left, b[at + 3], c3);
        }
        end.store(row + i, column + j, c0);
        end.store(row + i, column + j + 1, c1);
        end.store(row + i, column + j + 2, c2);
        end.store(row + i, column + j + 3, c3);
      }
    }
  }
}
