package io.benday.tile.pooling;

import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.reduce.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Gives each tile a block of the result. The channels are cut first, as they share no elements, and
 * then the spatial axes in order.
 */
public final class PoolPlan {
  private static final int LEAST_ELEMENTS_PER_TILE = 64;

  private final TileGraph graph;
  private final Window window;
  private final String name;
  private final Shape inputs;
  private final Shape outputs;

  public PoolPlan(TileGraph graph, Window window, String name) {
    this.graph = graph;
    this.window = window;
    this.name = name;
    inputs = Shape.of(IntStream.range(0, window.rank()).mapToLong(window::input).toArray());
    outputs = Shape.of(IntStream.range(0, window.rank()).mapToLong(window::output).toArray());
  }

  public TileTensor forward(Pool pool, TileTensor x, DataType resultType, Sequence program) {
    TileTensor input = byChannel(x, inputs);
    TileTensor y =
        graph.addVariable(name, resultType, x.shape().slice(0, 2).concat(outputs).dims());
    addVertices(
        byChannel(y, outputs),
        program,
        (set, tile, block, result) -> {
          Patch patch = Patch.ofWindows(window, block);
          set.add(
              tile,
              new PoolVertex(pool, x.dataType(), patch),
              Field.input(patch.input().of(input)),
              result);
        });
    return y;
  }

  public TileTensor backward(Pool pool, TileTensor dy, Optional<TileTensor> x, Sequence program) {
    TileTensor gradient = byChannel(dy, outputs);
    Optional<TileTensor> input = x.map(tensor -> byChannel(tensor, inputs));
    TileTensor dx =
        graph.addVariable(name, dy.dataType(), dy.shape().slice(0, 2).concat(inputs).dims());
    addVertices(
        byChannel(dx, inputs),
        program,
        (set, tile, block, result) -> {
          Patch patch = Patch.reaching(window, block);
          List<Field> fields =
              new ArrayList<>(List.of(Field.input(patch.windows().of(gradient)), result));
          input.ifPresent(tensor -> fields.add(Field.input(patch.input().of(tensor))));
          set.add(tile, new PoolGradientVertex(pool, dy.dataType(), patch, block), fields);
        });
    return dx;
  }

  private interface Connector {
    void connect(ComputeSet set, int tile, Block block, Field result);
  }

  private void addVertices(TileTensor result, Sequence program, Connector connector) {
    if (result.size() == 0) {
      return;
    }
    long elements = result.dim(0) * Math.max(inputs.size(), outputs.size());
    long tiles = Block.parts(graph.tileCount(), elements / LEAST_ELEMENTS_PER_TILE);
    long[] parts = new long[result.rank()];
    for (int axis = 0; axis < parts.length; axis++) {
      // More parts than windows would only have several tiles fetch the same elements.
      long most = axis == 0 ? result.dim(0) : Math.min(result.dim(axis), outputs.dim(axis - 1));
      parts[axis] = Block.parts(most, tiles);
      tiles /= parts[axis];
    }
    ComputeSet set = graph.addComputeSet(name);
    int task = 0;
    for (Block block : Block.grid(result.shape().dims(), parts)) {
      int tile = Block.tile(graph, name, task++);
      graph.setTileMapping(block.of(result), tile);
      connector.connect(set, tile, block, Field.output(block.of(result)));
    }
    program.add(Program.execute(set));
  }

  /** Merges the batch and the channels. */
  private static TileTensor byChannel(TileTensor tensor, Shape spatial) {
    if (tensor.rank() != 2 + spatial.rank()
        || !tensor.shape().slice(2, tensor.rank()).equals(spatial)) {
      throw new IllegalArgumentException(
          "the window needs a batch, channels and the spatial shape %s, not %s"
              .formatted(spatial, tensor));
    }
    return tensor.reshape(Shape.of(tensor.shape().size(0, 2)).concat(spatial));
  }
}
