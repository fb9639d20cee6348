package io.benday.devices.cpu.loops;

import java.util.ArrayList;
import java.util.List;

/** The machine's {@linkplain Tile register tiles}. These are scalar. */
public class Tiles {
  /** No tile has more rows. */
  public static final int MAX_ROWS = 6;

  private static final int SCALAR_LANES = 4;

  private final int lanes;
  private final int[] rowsByVectors;
  private final List<Tile.Form> forms = new ArrayList<>();
  private final Tile[] scalar;

  Tiles() {
    this(SCALAR_LANES, new int[] {2, 2, 2, 2});
  }

  /** Takes the rows of a tile of one vector, of two, and so on. */
  Tiles(int lanes, int[] rowsByVectors) {
    this.lanes = lanes;
    this.rowsByVectors = rowsByVectors;
    for (int vectors = 1; vectors <= rowsByVectors.length; vectors++) {
      for (int rows = 1; rows <= MAX_ROWS; rows++) {
        forms.add(new Tile.Form(rows, vectors, false));
        forms.add(new Tile.Form(rows, vectors, true));
      }
    }
    this.scalar = new Tile[forms.size()];
    for (int index = 0; index < scalar.length; index++) {
      scalar[index] = new ScalarTile(forms.get(index), lanes, columns());
    }
  }

  public final int lanes() {
    return lanes;
  }

  /** Returns the columns of the widest tile, and so the width of a panel. */
  public final int columns() {
    return lanes * rowsByVectors.length;
  }

  /**
   * Returns the tile's height for what is left of a panel's rows: a whole one, half, or one row.
   */
  public final int height(int vectors, int rowsLeft) {
    int whole = rowsByVectors[vectors - 1];
    return rowsLeft == 1 ? 1 : 2 * rowsLeft <= whole ? whole / 2 : whole;
  }

  final List<Tile.Form> forms() {
    return forms;
  }

  static int indexOf(int rows, int vectors, boolean interleaved) {
    return 2 * ((vectors - 1) * MAX_ROWS + rows - 1) + (interleaved ? 1 : 0);
  }

  /** Returns the quickest tile of that form so far, for one call of that depth. */
  public Tile get(int rows, int vectors, boolean interleaved, int depth) {
    return scalar[indexOf(rows, vectors, interleaved)];
  }

  void warmUp() {}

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
