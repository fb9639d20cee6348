package io.benday.tile.slicing;

import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.reduce.Block;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a table into a block for each tile. It does not depend on the lookups, so that all ops on
 * one table, and on its gradient, agree.
 *
 * <p>The batch and the width are cut first, as those parts are independent. Cutting the rows makes
 * each part answer every lookup.
 */
public final class TablePlan {
  static final int BATCH = 0;
  static final int ROWS = 1;
  static final int WIDTH = 2;

  /** Narrower strips make messages so short that the exchange's code outgrows the table. */
  private static final int LEAST_COLUMNS = 16;

  private static final int LEAST_BYTES = 128;

  /** The rows are cut only to keep a block within this share of a tile's memory. */
  private static final int BLOCKS_PER_TILE = 128;

  /** The table with its row axes merged: {@code [batch, rows, width]}. */
  final Shape shape;

  final long batchParts;
  final long rowParts;
  final long widthParts;

  private final TileGraph graph;
  private final TensorType type;

  public TablePlan(TileGraph graph, TensorType type) {
    Shape given = type.shape();
    if (given.rank() < 2) {
      throw new IllegalArgumentException("a table is [batch, rows..., width], not " + type);
    }
    this.graph = graph;
    this.type = type;
    shape = Shape.of(given.dim(0), given.size(1, given.rank() - 1), given.dim(-1));
    long bytes = shape.size() * type.dataType().byteSize();
    long tiles = Block.parts(graph.tileCount(), bytes / LEAST_BYTES);
    batchParts = Block.parts(shape.dim(BATCH), tiles);
    widthParts = Block.parts(shape.dim(WIDTH) / LEAST_COLUMNS, tiles / batchParts);
    long strips = batchParts * widthParts;
    rowParts =
        Block.parts(
            Math.min(shape.dim(ROWS), tiles / strips),
            Math.ceilDiv(bytes / strips * BLOCKS_PER_TILE, graph.target().bytesPerTile()));
  }

  /** Returns the blocks that hold all rows. Each is then cut into the {@link #rowParts}. */
  List<Block> strips() {
    return Block.grid(shape.dims(), batchParts, 1, widthParts);
  }

  Block block(Block strip, long rowPart) {
    long rows = shape.dim(ROWS);
    return strip.with(ROWS, rowPart * rows / rowParts, (rowPart + 1) * rows / rowParts);
  }

  /** Returns how many copies of the table the tiles could hold, a block on each. */
  long mostCopies() {
    return graph.tileCount() / (batchParts * rowParts * widthParts);
  }

  /** Returns a block's tile. The table itself is copy 0. */
  int tile(long strip, long rowPart, long copy) {
    long number = (copy * batchParts * widthParts + strip) * rowParts + rowPart;
    return Block.tile(graph, shape.toString(), number);
  }

  /** The variable holds strip after strip, so that each block is one interval of it. */
  public TileTensor create(String name) {
    TileTensor flat = graph.addVariable(name, type.dataType(), shape.size());
    long height = shape.size(BATCH, WIDTH);
    List<TileTensor> columns = new ArrayList<>();
    List<Block> strips = strips();
    for (int number = 0; number < strips.size(); number++) {
      Block strip = strips.get(number);
      TileTensor column =
          flat.slice(0, strip.from(WIDTH) * height, strip.to(WIDTH) * height)
              .reshape(shape.withDim(WIDTH, strip.length(WIDTH)));
      if (number < widthParts) {
        columns.add(column);
      }
      for (long rowPart = 0; rowPart < rowParts; rowPart++) {
        Block block = block(strip, rowPart).with(WIDTH, 0, strip.length(WIDTH));
        graph.setTileMapping(block.of(column), tile(number, rowPart, 0));
      }
    }
    return (widthParts == 1 ? flat : TileTensor.concat(WIDTH, columns)).reshape(type.shape());
  }
}
