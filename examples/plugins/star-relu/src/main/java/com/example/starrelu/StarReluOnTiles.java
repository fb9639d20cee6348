package com.example.starrelu;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Vertex;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Computes each element on the tile that holds it, so only the scale and the bias are exchanged.
 */
@Component(service = TileKernel.class)
public final class StarReluOnTiles implements TileKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(StarRelu.ID);
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    TileGraph graph = growth.graph();
    TileTensor x = growth.input(StarRelu.X);
    TileTensor y = graph.addClone(growth.name(), x.dataType(), x);
    ComputeSet step = graph.addComputeSet(growth.name());
    for (Map.Entry<Integer, List<Indices>> tile : graph.regions(y).entrySet()) {
      for (Indices region : tile.getValue()) {
        step.add(
            tile.getKey(),
            new StarReluVertex(x.dataType(), region.size()),
            Field.input(x.select(region)),
            Field.input(growth.input(StarRelu.SCALE).flatten()),
            Field.input(growth.input(StarRelu.BIAS).flatten()),
            Field.output(y.select(region)));
      }
    }
    growth.program().add(Program.execute(step));
    return List.of(y);
  }

  private record StarReluVertex(DataType type, long size) implements Vertex {
    private static final int CYCLES_TO_START = 20;

    /** A maximum, two products and a sum. */
    private static final int CYCLES_PER_VECTOR = 4;

    @Override
    public String kind() {
      return "StarRelu";
    }

    @Override
    public void compute(List<Tensor> fields) {
      double scale = fields.get(StarRelu.SCALE).getDouble(0);
      double bias = fields.get(StarRelu.BIAS).getDouble(0);
      fields.getLast().mapFrom(fields.get(StarRelu.X), x -> StarRelu.of(x, scale, bias));
    }

    @Override
    public long cycles(Target target) {
      return CYCLES_TO_START + CYCLES_PER_VECTOR * Math.ceilDiv(size, target.vectorWidth(type));
    }
  }
}
