package io.benday.devices.cpu.loops;

import org.jspecify.annotations.Nullable;

/** The machine's {@linkplain Tile register tiles}, each made when first asked for. These are scalar. */
public class Tiles {
  /** No tile has more rows. */
  public static final int MAX_ROWS = 6;

  private static final int SCALAR_LANES = 4;

  private final int lanes;
  private final int[] rowsByVectors;

  /** Read without a lock, which is safe as a tile has no state. */
  private final @Nullable Tile[] made;

  Tiles() {
    this(SCALAR_LANES, new int[] {2, 2, 2, 2});
  }

  /** Takes the rows of a tile of one vector, of two, and so on. */
  Tiles(int lanes, int[] rowsByVectors) {
    this.lanes = lanes;
    this.rowsByVectors = rowsByVectors;
    this.made = new Tile[2 * (MAX_ROWS + 1) * (rowsByVectors.length + 1)];
  }

  public final int lanes() {
    return lanes;
  }

  /** Returns the columns of the widest tile, and so the width of a panel. */
  public final int columns() {
    return lanes * rowsByVectors.length;
  }

  /** Returns the height of the tile for what is left of a panel's rows: a whole one, or half. */
  public final int height(int vectors, int rowsLeft) {
    int whole = rowsByVectors[vectors - 1];
    return 2 * rowsLeft <= whole ? whole / 2 : whole;
  }

  public final Tile get(int rows, int vectors, boolean interleaved) {
    int index = 2 * (vectors * (MAX_ROWS + 1) + rows) + (interleaved ? 1 : 0);
    Tile tile = made[index];
    return tile != null ? tile : makeOnce(index, new Tile.Form(rows, vectors, interleaved));
  }

  private synchronized Tile makeOnce(int index, Tile.Form form) {
    Tile tile = made[index];
    if (tile == null) {
      tile = make(form);
      made[index] = tile;
    }
    return tile;
  }

  Tile make(Tile.Form form) {
    int panelWidth = columns();
    int depthStep = form.interleaved() ? Tile.GROUP : 1;
    return (depth, a, aAt, aStride, b, bAt, end, row, column) -> {
      for (int i = 0; i < form.rows(); i++) {
        int rowAt = aAt + (form.interleaved() ? i : i * aStride);
        for (int j = 0; j < form.vectors() * SCALAR_LANES; j += SCALAR_LANES) {
          float c0 = 0;
          float c1 = 0;
          float c2 = 0;
          float c3 = 0;
          for (int k = 0, at = bAt + j; k < depth; k++, at += panelWidth) {
            float left = a[rowAt + k * depthStep];
            c0 += left * b[at];
            c1 += left * b[at + 1];
            c2 += left * b[at + 2];
            c3 += left * b[at + 3];
          }
          end.store(row + i, column + j, c0);
          end.store(row + i, column + j + 1, c1);
          end.store(row + i, column + j + 2, c2);
          end.store(row + i, column + j + 3, c3);
        }
      }
    };
  }

  /** Stores sums, whose rows are {@code stride} apart, from (row, column) of the result on. */
  public void finish(
      float[] sums, int at, int stride, TileEnd end, int row, int rows, int column, int columns) {
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        end.store(row + i, column + j, sums[at + i * stride + j]);
      }
    }
  }
}
