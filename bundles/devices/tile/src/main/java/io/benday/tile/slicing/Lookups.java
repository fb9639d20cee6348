package io.benday.tile.slicing;

import static io.benday.tile.slicing.TablePlan.BATCH;
import static io.benday.tile.slicing.TablePlan.ROWS;
import static io.benday.tile.slicing.TablePlan.WIDTH;

import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.Slicing;
import io.benday.tile.reduce.Block;
import java.util.List;
import java.util.stream.LongStream;

/** Sends indices to the blocks of a table, in as many passes as the tiles' memory calls for. */
public final class Lookups {
  /** The axis that stands where a table has its rows. */
  private static final int LOOKUPS = ROWS;

  /** A pass's indices and rows take at most one part in this many of a tile's memory. */
  private static final int PASSES_PER_TILE = 8;

  /** A table is copied to idle tiles only while each still has this much to look up. */
  private static final int LEAST_BYTES_PER_COPY = 512;

  private final TileGraph graph;
  private final TablePlan plan;
  private final TileTensor table;
  private final TileTensor indices;
  private final RowNames names;
  private final String name;

  /** The type of the rows that are named: {@code [batch, lookups, width]}. */
  private final TensorType named;

  public Lookups(TileGraph graph, TileTensor table, TileTensor indices, String name) {
    this.graph = graph;
    this.plan = new TablePlan(graph, table.type());
    if (!indices.dataType().isInteger()
        || indices.rank() != 3
        || indices.dim(2) != table.rank() - 2
        || (indices.dim(BATCH) != 1 && indices.dim(BATCH) != table.dim(BATCH))) {
      throw new IllegalArgumentException(
          "indices into the table %s must be integers of shape [%d or 1, lookups, %d], not %s"
              .formatted(table, table.dim(BATCH), table.rank() - 2, indices));
    }
    this.table = table.reshape(plan.shape);
    this.indices = indices;
    this.names = new RowNames(table.shape().slice(1, table.rank() - 1), indices.dim(BATCH) == 1);
    this.name = name;
    this.named = table.type().withShape(plan.shape.withDim(LOOKUPS, indices.dim(LOOKUPS)));
  }

  public TileTensor slice(Sequence program) {
    TileTensor result = graph.addVariable(name, named);
    long lookups = indices.dim(LOOKUPS);
    long copies =
        Block.parts(Math.min(plan.mostCopies(), lookups), bytesPerTile() / LEAST_BYTES_PER_COPY);
    long passes = passes(copies);
    List<Block> turns = Block.grid(new long[] {lookups}, passes * copies);
    List<Block> strips = plan.strips();
    for (int pass = 0; pass < passes; pass++) {
      ComputeSet slicing = graph.addComputeSet(name);
      ComputeSet picking = graph.addComputeSet(name + "/pick");
      for (int copy = 0; copy < copies; copy++) {
        Block turn = turns.get((int) (pass * copies + copy));
        for (int strip = 0; strip < strips.size(); strip++) {
          int[] tiles = tiles(strip, copy);
          Block wanted = strips.get(strip).with(LOOKUPS, turn.from(0), turn.to(0));
          if (plan.rowParts == 1) {
            addSlice(slicing, tiles[0], strips.get(strip), wanted, wanted.of(result));
          } else {
            addStages(slicing, picking, tiles, strips.get(strip), wanted, result);
          }
        }
      }
      program.add(Program.execute(slicing));
      program.add(Program.execute(picking));
    }
    return result;
  }

  private int[] tiles(int strip, int copy) {
    return LongStream.range(0, plan.rowParts)
        .mapToInt(part -> plan.tile(strip, part, copy))
        .toArray();
  }

  /** Each part of the rows answers every lookup. The same tiles then share the picking. */
  private void addStages(
      ComputeSet slicing,
      ComputeSet picking,
      int[] tiles,
      Block strip,
      Block wanted,
      TileTensor result) {
    Shape shape = Shape.of(tiles.length).concat(wanted.of(result).shape());
    TileTensor answers = graph.addVariable(name + "/partials", named.withShape(shape));
    for (int part = 0; part < tiles.length; part++) {
      addSlice(
          slicing, tiles[part], plan.block(strip, part), wanted, answers.slice(0, part, part + 1));
    }
    long lookups = wanted.length(LOOKUPS);
    List<Block> shares = Block.grid(new long[] {lookups}, Math.min(lookups, tiles.length));
    for (int part = 0; part < shares.size(); part++) {
      Block share = shares.get(part);
      long first = wanted.from(LOOKUPS);
      Block picked = wanted.with(LOOKUPS, first + share.from(0), first + share.to(0));
      graph.setTileMapping(picked.of(result), tiles[part]);
      picking.add(
          tiles[part],
          new LookupVertex.Pick(work(strip, picked), tiles.length),
          indicesOf(picked),
          Field.input(answers.slice(1 + LOOKUPS, share.from(0), share.to(0))),
          Field.output(picked.of(result)));
    }
  }

  private void addSlice(ComputeSet slicing, int tile, Block block, Block wanted, TileTensor found) {
    graph.setTileMapping(found, tile);
    slicing.add(
        tile,
        new LookupVertex.Slice(work(block, wanted)),
        indicesOf(wanted),
        Field.input(block.of(table)),
        Field.output(found));
  }

  public void update(TileTensor updates, Slicing.Update update, Sequence program) {
    if (!updates.type().equals(named)) {
      throw new IllegalArgumentException("the updates must be " + named + ", not " + updates);
    }
    List<Block> strips = plan.strips();
    for (Block turn : Block.grid(new long[] {indices.dim(LOOKUPS)}, passes(1))) {
      ComputeSet updating = graph.addComputeSet(name);
      for (int strip = 0; strip < strips.size(); strip++) {
        Block given = strips.get(strip).with(LOOKUPS, turn.from(0), turn.to(0));
        for (long part = 0; part < plan.rowParts; part++) {
          Block block = plan.block(strips.get(strip), part);
          updating.add(
              plan.tile(strip, part, 0),
              new LookupVertex.Change(work(block, given), update),
              indicesOf(given),
              Field.inOut(block.of(table)),
              Field.input(given.of(updates)));
        }
      }
      program.add(Program.execute(updating));
    }
  }

  /** Returns the bytes of indices and rows that a block's tile sees, over all lookups. */
  private long bytesPerTile() {
    long batch = Math.ceilDiv(table.dim(BATCH), plan.batchParts);
    long row = Math.ceilDiv(table.dim(WIDTH), plan.widthParts) * table.dataType().byteSize();
    long index = indices.dim(2) * indices.dataType().byteSize();
    return indices.dim(LOOKUPS) * (batch * row + (names.shared() ? 1 : batch) * index);
  }

  private long passes(long copies) {
    long lookups = indices.dim(LOOKUPS);
    long needed =
        Math.ceilDiv(bytesPerTile() / copies * PASSES_PER_TILE, graph.target().bytesPerTile());
    return lookups == 0 || table.dim(BATCH) == 0 ? 0 : Block.parts(lookups / copies, needed);
  }

  private LookupVertex.Work work(Block block, Block lookups) {
    return new LookupVertex.Work(names, table.dataType(), block, lookups.length(LOOKUPS));
  }

  private Field indicesOf(Block lookups) {
    Block taken = lookups.with(2, 0, indices.dim(2));
    return Field.input((names.shared() ? taken.with(BATCH, 0, 1) : taken).of(indices));
  }
}
