package io.benday.tile.reduce;

import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Vertex;
import io.benday.tile.ops.Reduction;
import java.util.List;

/**
 * Running sums along lanes. Where tiles share a lane, each first sums its part, and then starts
 * from the sums of the parts before.
 */
public final class RunningSum {
  /** Scans the rows of field 1 into field 2, each from the sum of its row of field 0. */
  private record Scan(int rows, int earlier, int length, boolean exclusive) implements Vertex {
    @Override
    public String kind() {
      return "RunningSum";
    }

    @Override
    public void compute(List<Tensor> fields) {
      Tensor y = fields.get(2);
      boolean floating = y.dataType().isFloating();
      for (long row = 0; row < rows; row++) {
        double floatSum = 0;
        long integerSum = 0;
        for (long step = -earlier; step < length; step++) {
          Tensor source = fields.get(step < 0 ? 0 : 1);
          long at = step < 0 ? (row + 1) * earlier + step : row * length + step;
          if (floating) {
            double next = floatSum + source.getDouble(at);
            if (step >= 0) {
              y.setDouble(at, exclusive ? floatSum : next);
            }
            floatSum = next;
          } else {
            long next = integerSum + source.getLong(at);
            if (step >= 0) {
              y.setLong(at, exclusive ? integerSum : next);
            }
            integerSum = next;
          }
        }
      }
    }

    @Override
    public long cycles(Target target) {
      return ReduceCycles.of(rows, rows, (long) rows * (earlier + length), ReduceCycles.PLAIN);
    }
  }

  private RunningSum() {}

  public static TileTensor along(
      TileGraph graph, TileTensor x, int axis, boolean exclusive, Sequence program, String name) {
    Lanes lanes = new Lanes(x, axis);
    long cuts = lanes.cuts(graph);
    TileTensor rows = lanes.rows();
    TileTensor result = graph.addVariable(name, rows.type());
    DataType wide = Arithmetic.partialType(Reduction.ADD, x.dataType());
    TileTensor sums = graph.addVariable(name + "/partials", wide, lanes.count, cuts - 1);
    ComputeSet summing = graph.addComputeSet(name + "/partials");
    ComputeSet scanning = graph.addComputeSet(name);
    int task = 0;
    for (Block block : lanes.blocks(graph)) {
      int tile = Block.tile(graph, name, task);
      int cut = (int) (task++ % cuts);
      TileTensor input = block.of(rows);
      if (cut < cuts - 1) {
        TileTensor sum = block.with(1, cut, cut + 1).of(sums);
        Indices slots = Indices.of(ElementMap.of(input.shape(), 0, 1, 0));
        graph.setTileMapping(sum, tile);
        summing.add(
            tile,
            new ReduceVertex(Reduction.ADD, x.dataType(), slots, sum.size(), 1),
            Field.input(input),
            Field.output(sum));
      }
      graph.setTileMapping(block.of(result), tile);
      scanning.add(
          tile,
          new Scan(block.length(0), cut, block.length(1), exclusive),
          Field.input(block.with(1, 0, cut).of(sums)),
          Field.input(input),
          Field.output(block.of(result)));
    }
    program.add(Program.execute(summing));
    program.add(Program.execute(scanning));
    return lanes.fromRows(result);
  }
}
