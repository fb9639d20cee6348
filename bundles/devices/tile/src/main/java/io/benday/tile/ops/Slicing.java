package io.benday.tile.ops;

import io.benday.error.InvalidInputException;
import io.benday.tensor.TensorType;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.slicing.Lookups;
import io.benday.tile.slicing.TablePlan;

/**
 * Tile ops that read and write the rows of a table by indices that are known only at run time. An
 * exchange is fixed when it is compiled, so the table stays where it is and the indices go to it.
 *
 * <p>A table is {@code [batch, rows..., width]}, and indices are {@code [batch, lookups, axes]}:
 * each lookup names a row by one integer for each of the table's row axes. Indices with a batch of
 * 1 serve the whole batch. A negative index counts from the end, and one that is out of range fails
 * the run with an {@link InvalidInputException}.
 */
public final class Slicing {
  /** What an update does to the row that it names. */
  public enum Update {
    /** Overwrites the row. Of several updates of one row, the last stays. */
    REPLACE,
    /** Adds to the row, once for each lookup that names it. */
    ADD,
    /** Multiplies the row, once for each lookup that names it. */
    MUL,
    /** Keeps the greater of each pair of elements. */
    MAX,
    /** Keeps the lesser of each pair of elements. */
    MIN
  }

  private Slicing() {}

  /** Adds a table with the layout in which neither of the other two ops has to move it. */
  public static TileTensor createTable(TileGraph graph, TensorType type, String name) {
    return new TablePlan(graph, type).create(name);
  }

  /** Returns the named rows, as {@code [batch, lookups, width]}. */
  public static TileTensor multiSlice(
      TileGraph graph, TileTensor table, TileTensor indices, Sequence program, String name) {
    return new Lookups(graph, table, indices, name).slice(program);
  }

  /**
   * Changes the named rows in place, in the order of the lookups.
   *
   * @param updates {@code [batch, lookups, width]}, of the table's type
   */
  public static void multiUpdate(
      TileGraph graph,
      TileTensor table,
      TileTensor indices,
      TileTensor updates,
      Update update,
      Sequence program,
      String name) {
    new Lookups(graph, table, indices, name).update(updates, update, program);
  }
}
