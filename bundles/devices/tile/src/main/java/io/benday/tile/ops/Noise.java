package io.benday.tile.ops;

import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.elementwise.NoiseVertex;
import java.util.List;
import java.util.Map;

/** Random numbers that depend on a key and on their own index, but not on the tiles. */
public final class Noise {
  private Noise() {}

  /**
   * Returns float32 numbers spread evenly over [0, 1), mapped linearly.
   *
   * @param key int64 numbers, of any shape
   * @param first the index of the first number, so that a tensor can be drawn in slices
   */
  public static TileTensor uniform(
      TileGraph graph, TileTensor key, Shape shape, long first, Sequence program, String name) {
    if (key.dataType() != DataType.INT64) {
      throw new IllegalArgumentException("a key must be of type int64, but is " + key);
    }
    TileTensor noise = graph.addVariable(name, DataType.FLOAT32, shape.size());
    graph.mapLinearlyInTurn(noise);
    ComputeSet draws = graph.addComputeSet(name);
    for (Map.Entry<Integer, List<Indices>> onTile : graph.regions(noise).entrySet()) {
      for (Indices region : onTile.getValue()) {
        region.forEachRun(
            (start, count, _) -> {
              Field part = Field.output(noise.slice(0, start, start + count));
              draws.add(
                  onTile.getKey(),
                  new NoiseVertex(first + start, count),
                  key.size() == 0 ? List.of(part) : List.of(part, Field.input(key)));
            });
      }
    }
    program.add(Program.execute(draws));
    return noise.reshape(shape);
  }
}
