package io.benday.itests.cli;

import io.benday.ir.OpId;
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

/** A third party's tile form of {@link Cube}, with a vertex of its own. */
public final class CubeOnTiles implements TileKernel, Vertex {
  @Override
  public Set<OpId> ops() {
    return Set.of(new OpId("com.example", "Cube", 1));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    TileGraph graph = growth.graph();
    TileTensor x = growth.input(0);
    TileTensor y = graph.addClone(growth.name(), x.dataType(), x);
    ComputeSet cubes = graph.addComputeSet(growth.name());
    for (Map.Entry<Integer, List<Indices>> onTile : graph.regions(y).entrySet()) {
      for (Indices region : onTile.getValue()) {
        cubes.add(
            onTile.getKey(), this, Field.input(x.select(region)), Field.output(y.select(region)));
      }
    }
    growth.program().add(Program.execute(cubes));
    return List.of(y);
  }

  @Override
  public String kind() {
    return "Cube";
  }

  @Override
  public void compute(List<Tensor> fields) {
    fields.get(1).mapFrom(fields.get(0), x -> x * x * x);
  }

  @Override
  public long cycles(Target target) {
    return 100;
  }
}
