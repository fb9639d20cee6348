package io.benday.tile.reduce;

import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.Reduction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reduces lanes in stages. In the first, each tile reduces the elements that it holds, or if that
 * would save little, a block that it is sent. Further stages combine the partial results, until
 * each lane has one.
 */
public final class StagedReduction {
  /** A tile copies its elements together when they lie in more regions than this. */
  private static final int MOST_REGIONS = 6;

  /** Receiving and adding this many partials takes about as long as a further stage. */
  private static final int MOST_PARTIALS_PER_TILE = 256;

  private final TileGraph graph;
  private final Lanes lanes;
  private final Reduction op;
  private final DataType partialType;
  private final DataType resultType;
  private final String name;

  public StagedReduction(
      TileGraph graph, Lanes lanes, Reduction op, DataType resultType, String name) {
    this.graph = graph;
    this.lanes = lanes;
    this.op = op;
    this.partialType = Arithmetic.partialType(op, lanes.tensor.dataType());
    this.resultType = resultType;
    this.name = name;
  }

  public TileTensor addTo(Sequence program) {
    TileTensor result = graph.addVariable(name, resultType, lanes.count);
    if (lanes.count == 0) {
      return result.reshape(lanes.outer);
    }
    List<Share> shares = whereTheyLie().orElseGet(this::inBlocks);
    Reduction stageOp = op;
    while (Share.results(shares) > lanes.count) {
      TileTensor partials =
          graph.addVariable(name + "/partials", partialType, Share.results(shares));
      ComputeSet stage = graph.addComputeSet(name + "/partials");
      long start = 0;
      for (Share share : shares) {
        place(stage, share, stageOp, 1, partials.slice(0, start, start + share.lanes().size()));
        start += share.lanes().size();
      }
      program.add(Program.execute(stage));
      shares = combining(shares, partials);
      stageOp = Arithmetic.ofPartials(op);
    }
    long divisor = op == Reduction.MEAN || op == Reduction.SQUARE_MEAN ? lanes.length : 1;
    ComputeSet last = graph.addComputeSet(name);
    for (Share share : shares) {
      place(last, share, stageOp, divisor, result.select(share.lanes()));
    }
    program.add(Program.execute(last));
    return result.reshape(lanes.outer);
  }

  private void place(
      ComputeSet stage, Share share, Reduction stageOp, long divisor, TileTensor output) {
    graph.setTileMapping(output, share.tile());
    DataType type = share.inputs().getFirst().dataType();
    stage.add(
        share.tile(),
        new ReduceVertex(stageOp, type, share.slots(), output.size(), divisor),
        Stream.concat(share.inputs().stream().map(Field::input), Stream.of(Field.output(output)))
            .toList());
  }

  /** Returns a first stage without an exchange, if it finishes or at least halves the data. */
  private Optional<List<Share>> whereTheyLie() {
    TileTensor x = lanes.tensor;
    if (lanes.length == 0 || x.containsAliases()) {
      return Optional.empty();
    }
    Indices laneOf = lanes.numbers();
    List<Share> shares = new ArrayList<>();
    graph
        .regions(x)
        .forEach(
            (tile, regions) -> {
              Indices.Builder joined = new Indices.Builder();
              regions.forEach(joined::add);
              Indices positions = joined.build();
              List<Indices> fields = regions.size() > MOST_REGIONS ? List.of(positions) : regions;
              shares.add(
                  Share.of(tile, fields.stream().map(x::select).toList(), laneOf.at(positions)));
            });
    long results = Share.results(shares);
    boolean pays =
        results == lanes.count
            || 2 * results * partialType.byteSize() <= x.size() * x.dataType().byteSize();
    return pays ? Optional.of(shares) : Optional.empty();
  }

  /** Blocks keep the tensor's innermost axis innermost, so that they travel in long runs. */
  private List<Share> inBlocks() {
    boolean byColumn = lanes.interleave();
    TileTensor matrix = byColumn ? lanes.columns().dimShuffle(1, 0) : lanes.rows();
    List<Share> shares = new ArrayList<>();
    for (Block block : lanes.blocks(graph)) {
      TileTensor input = block.of(matrix);
      ElementMap slots = ElementMap.of(input.shape(), 0, 1, 0);
      shares.add(
          new Share(
              Block.tile(graph, name, shares.size()),
              List.of(byColumn ? input.dimShuffle(1, 0) : input),
              Indices.range(block.from(0), block.to(0)),
              Indices.of(byColumn ? slots.permute(1, 0) : slots)));
    }
    return shares;
  }

  /**
   * Deals the lanes out to tiles. Where that leaves a tile too many partials and others idle,
   * several tiles share a group of lanes, and one more stage will combine what they give.
   */
  private List<Share> combining(List<Share> before, TileTensor partials) {
    long groups =
        Block.parts(
            Math.min(lanes.count, graph.tileCount()), partials.size() / Lanes.LEAST_PER_TILE);
    long lanesPerGroup = Math.ceilDiv(lanes.count, groups);
    List<Indices.Builder> positions =
        Stream.generate(Indices.Builder::new)
            .limit(Math.ceilDiv(lanes.count, lanesPerGroup))
            .toList();
    Indices.Builder joined = new Indices.Builder();
    before.forEach(share -> joined.add(share.lanes()));
    Indices laneOf = joined.build();
    long position = 0;
    for (long lane : laneOf.toArray()) {
      positions.get((int) (lane / lanesPerGroup)).add(position++);
    }
    long cuts =
        partials.size() / groups <= MOST_PARTIALS_PER_TILE
            ? 1
            : Block.parts(
                graph.tileCount() / groups,
                (long) Math.sqrt((double) partials.size() / lanes.count));
    List<Share> shares = new ArrayList<>();
    for (Indices.Builder builder : positions) {
      Indices group = builder.build();
      for (Block cut : Block.grid(new long[] {group.size()}, Math.min(cuts, group.size()))) {
        Indices taken = group.slice(cut.from(0), cut.to(0));
        int tile = Block.tile(graph, name, shares.size());
        shares.add(Share.of(tile, List.of(partials.select(taken)), laneOf.at(taken)));
      }
    }
    return shares;
  }
}
