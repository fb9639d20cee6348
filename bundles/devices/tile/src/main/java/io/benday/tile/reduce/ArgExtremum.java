package io.benday.tile.reduce;

import io.benday.error.InvalidModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Vertex;
import java.util.List;

/**
 * Finds the position of each lane's extreme element. Where tiles share a lane, each finds its best
 * candidate, and a second stage picks among those.
 */
public final class ArgExtremum {
  /**
   * What is looked for.
   *
   * @param direction 1 for the greatest element, and -1 for the least
   * @param last whether the last of equal elements wins
   */
  public record Order(int direction, boolean last) {
    boolean prefers(Tensor x, long later, long earlier) {
      int comparison;
      if (x.dataType().isFloating()) {
        double a = direction * x.getDouble(later);
        double b = direction * x.getDouble(earlier);
        comparison = a == b ? 0 : Double.compare(a, b);
      } else {
        comparison =
            direction * Arithmetic.compare(x.dataType(), x.getLong(later), x.getLong(earlier));
      }
      return comparison > 0 || (last && comparison == 0);
    }
  }

  /**
   * Searches each row of field 0 and writes the position to field 1. Field 2 takes the element
   * itself, or in the second stage gives each candidate's position.
   */
  private record Search(Order order, Block block, boolean amongCandidates) implements Vertex {
    @Override
    public String kind() {
      return "ArgExtremum";
    }

    @Override
    public void compute(List<Tensor> fields) {
      Tensor x = fields.getFirst();
      for (long row = 0; row < block.length(0); row++) {
        long start = row * block.length(1);
        long best = start;
        for (long next = start + 1; next < start + block.length(1); next++) {
          best = order.prefers(x, next, best) ? next : best;
        }
        if (amongCandidates) {
          fields.get(1).setLong(row, fields.get(2).getLong(best));
        } else {
          fields.get(1).setLong(row, block.from(1) + best - start);
          fields.get(2).copyFrom(row, x, best, 1);
        }
      }
    }

    @Override
    public long cycles(Target target) {
      return ReduceCycles.of(block.length(0), block.length(0), block.size(), ReduceCycles.COMPOUND);
    }
  }

  private ArgExtremum() {}

  public static TileTensor find(
      TileGraph graph, TileTensor x, int axis, Order order, Sequence program, String name) {
    Lanes lanes = new Lanes(x, axis);
    if (lanes.length == 0 && lanes.count > 0) {
      throw new InvalidModelException(
          "axis %d of shape %s has no element to pick".formatted(x.shape().axis(axis), x.shape()));
    }
    long cuts = lanes.cuts(graph);
    TileTensor rows = lanes.rows();
    TileTensor positions = graph.addVariable(name, DataType.INT64, lanes.count, cuts);
    TileTensor values = graph.addVariable(name + "/values", x.dataType(), lanes.count, cuts);
    ComputeSet search = graph.addComputeSet(name);
    int task = 0;
    for (Block block : lanes.blocks(graph)) {
      int tile = Block.tile(graph, name, task);
      Block found = block.with(1, task % cuts, task % cuts + 1);
      graph.setTileMapping(found.of(positions), tile);
      graph.setTileMapping(found.of(values), tile);
      search.add(
          tile,
          new Search(order, block, /* amongCandidates= */ false),
          Field.input(block.of(rows)),
          Field.output(found.of(positions)),
          Field.output(found.of(values)));
      task++;
    }
    program.add(Program.execute(search));
    return (cuts == 1 ? positions : pick(graph, values, positions, order, program, name))
        .reshape(lanes.outer);
  }

  private static TileTensor pick(
      TileGraph graph,
      TileTensor values,
      TileTensor positions,
      Order order,
      Sequence program,
      String name) {
    TileTensor result = graph.addVariable(name, DataType.INT64, values.dim(0));
    ComputeSet pick = graph.addComputeSet(name + "/pick");
    int task = 0;
    for (Block block : Block.grid(values.shape().dims(), new Lanes(values, 1).groups(graph), 1)) {
      int tile = Block.tile(graph, name, task++);
      TileTensor output = result.slice(0, block.from(0), block.to(0));
      graph.setTileMapping(output, tile);
      pick.add(
          tile,
          new Search(order, block, /* amongCandidates= */ true),
          Field.input(block.of(values)),
          Field.output(output),
          Field.input(block.of(positions)));
    }
    program.add(Program.execute(pick));
    return result;
  }
}
