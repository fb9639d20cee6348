package io.benday.tile;

import io.benday.device.Cost;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Copies tensors in one exchange. */
final class CopyStep implements Step {
  private final Footprint footprint;
  private final List<Access> sources;
  private final List<Access> destinations;
  private final List<Cost> costs;

  CopyStep(TileGraph graph, List<TileTensor> from, List<TileTensor> to) {
    footprint = new Footprint(graph.target());
    sources = from.stream().map(graph::own).map(Access::new).toList();
    destinations = to.stream().map(graph::own).map(Access::new).toList();
    Traffic traffic = new Traffic(graph.target(), footprint);
    for (int index = 0; index < sources.size(); index++) {
      footprint.reads(sources.get(index));
      count(sources.get(index), destinations.get(index), traffic);
    }
    footprint.writes(name(), to);
    costs = Stream.of(traffic.cost()).filter(cost -> cost.cycles() > 0).toList();
  }

  static void requireAlike(List<TileTensor> from, List<TileTensor> to) {
    boolean alike =
        from.size() == to.size()
            && IntStream.range(0, from.size())
                .allMatch(
                    index ->
                        from.get(index).dataType() == to.get(index).dataType()
                            && from.get(index).size() == to.get(index).size());
    if (!alike) {
      throw new IllegalArgumentException(from + " cannot be copied to " + to);
    }
  }

  /** Walks the pieces of both ends side by side. */
  private static void count(Access source, Access destination, Traffic traffic) {
    int piece = 0;
    int used = 0;
    for (int filled = 0; filled < destination.pieceCount(); filled++) {
      int tile = destination.tileOf(filled);
      for (int left = destination.countOf(filled); left > 0; ) {
        int taken = Math.min(left, source.countOf(piece) - used);
        source.visit(
            piece,
            used,
            taken,
            (variable, chunk, offset, count, step) ->
                traffic.fetch(variable, chunk, offset, count, step, tile));
        left -= taken;
        used += taken;
        if (used == source.countOf(piece)) {
          piece++;
          used = 0;
        }
      }
    }
  }

  @Override
  public String name() {
    return "copy";
  }

  @Override
  public Footprint footprint() {
    return footprint;
  }

  @Override
  public List<Cost> costs() {
    return costs;
  }

  @Override
  public void run(Memory memory, Host host) {
    List<Tensor> data = sources.stream().map(source -> source.read(memory)).toList();
    for (int index = 0; index < data.size(); index++) {
      destinations.get(index).write(memory, data.get(index));
    }
  }
}
