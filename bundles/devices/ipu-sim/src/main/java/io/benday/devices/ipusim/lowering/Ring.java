package io.benday.devices.ipusim.lowering;

import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import io.benday.tile.ComputeSet;
import io.benday.tile.ExchangeModel;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A stash: entries for several micro-batches, each laid out as the stashed value is. A tile holds
 * its share of every entry, so neither stashing nor restoring exchanges the data.
 */
final class Ring {
  /** One tile's elements of an entry, and its memory for all entries. */
  private record Share(int tile, Indices positions, TileTensor memory) {}

  /** Copies between a share and the micro-batch's entry. Its fields: ring, share, micro-batch. */
  private record Turn(boolean stashes, long bytes) implements Vertex {
    private static final long SET_UP_CYCLES = 30;

    @Override
    public String kind() {
      return stashes ? "Stash" : "Restore";
    }

    @Override
    public void compute(List<Tensor> fields) {
      Tensor ring = fields.get(0);
      Tensor share = fields.get(1);
      long start = fields.get(2).getLong(0) * share.size() % ring.size();
      if (stashes) {
        ring.copyFrom(start, share, 0, share.size());
      } else {
        share.copyFrom(0, ring, start, share.size());
      }
    }

    @Override
    public long cycles(Target target) {
      return SET_UP_CYCLES + ExchangeModel.localCopyCycles(bytes);
    }
  }

  final int ipu;

  private final TileGraph graph;
  private final TileTensor pattern;
  private final List<Share> shares = new ArrayList<>();

  Ring(TileGraph whole, int ipu, Value ring, TileTensor stashed) {
    this.ipu = ipu;
    this.graph = whole.onIpu(ipu);
    this.pattern = graph.addClone(ring.name(), ring.dataType(), stashed);
    TileTensor memory = graph.addVariable(ring.name(), ring.dataType(), ring.shape().size());
    long start = 0;
    for (Map.Entry<Integer, List<Indices>> onTile : graph.regions(pattern).entrySet()) {
      Indices.Builder regions = new Indices.Builder();
      onTile.getValue().forEach(regions::add);
      Indices positions = regions.build();
      long end = start + ring.shape().dim(0) * positions.size();
      shares.add(new Share(onTile.getKey(), positions, memory.slice(0, start, end)));
      graph.setTileMapping(shares.getLast().memory, onTile.getKey());
      start = end;
    }
    graph.keepAlive(memory);
  }

  Program stash(TileTensor value, TileTensor microBatch) {
    return turn(/* stashes= */ true, value, microBatch);
  }

  TileTensor restore(String name, TileTensor microBatch, Sequence program) {
    TileTensor value = graph.addClone(name, pattern.dataType(), pattern);
    program.add(turn(/* stashes= */ false, value, microBatch));
    return value;
  }

  private Program turn(boolean stashes, TileTensor value, TileTensor microBatch) {
    ComputeSet set = graph.addComputeSet(stashes ? "stash" : "restore");
    for (Share share : shares) {
      TileTensor part = value.select(share.positions);
      set.add(
          share.tile,
          new Turn(stashes, part.type().byteSize()),
          stashes ? Field.inOut(share.memory) : Field.input(share.memory),
          stashes ? Field.input(part) : Field.output(part),
          Field.input(microBatch));
    }
    return Program.execute(set);
  }
}
