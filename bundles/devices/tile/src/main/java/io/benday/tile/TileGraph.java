package io.benday.tile;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.split.LinearSplit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Variables, the tiles that hold them, and compute sets that work on them. It is for one thread.
 *
 * {@snippet :
 * TileGraph graph = new TileGraph(Target.mk2());
 * TileTensor x = graph.addVariable("x", DataType.FLOAT16, 64, 32);
 * graph.mapLinearly(x);
 * }
 */
public final class TileGraph {
  private static final int LEAST_BYTES_PER_TILE = 128;

  final List<Variable> variables;

  private final Target target;
  private final int firstTile;
  private final int tileCount;
  private final List<TileGraph> ipus;
  private int nextLinearTile;

  /**
   * Starts an empty graph over all of a machine's tiles, which are numbered one IPU after another.
   */
  public TileGraph(Target target) {
    this(target, new ArrayList<>(), new ArrayList<>(), 0, target.tileCount());
    for (int ipu = 0; ipu < target.ipus(); ipu++) {
      ipus.add(
          new TileGraph(target, variables, ipus, ipu * target.tilesPerIpu(), target.tilesPerIpu()));
    }
  }

  private TileGraph(
      Target target, List<Variable> variables, List<TileGraph> ipus, int firstTile, int tileCount) {
    this.target = target;
    this.variables = variables;
    this.ipus = ipus;
    this.firstTile = firstTile;
    this.tileCount = tileCount;
  }

  /** Returns the same graph as one IPU sees it: its tiles are that IPU's, numbered from 0. */
  public TileGraph onIpu(int ipu) {
    return ipus.get(ipu);
  }

  /** Returns the whole machine, even for the graph that {@link #onIpu} gives. */
  public Target target() {
    return target;
  }

  /** Returns how many tiles this graph's variables and vertices can be put on. */
  public int tileCount() {
    return tileCount;
  }

  /** Adds a variable, which needs a tile mapping before it is used. */
  public TileTensor addVariable(String name, DataType type, long... dims) {
    return addVariable(name, TensorType.of(type, dims));
  }

  /**
   * Adds a variable, which needs a tile mapping before it is used. Its name is for reports, and
   * need not be unique.
   *
   * @throws UnsupportedModelException if it is of strings, or has 2^31 - 1 elements or more
   */
  public TileTensor addVariable(String name, TensorType type) {
    return add(name, type, null);
  }

  /**
   * Adds a variable that always holds this data, which is not copied until an engine loads it. It
   * too needs a tile mapping.
   */
  public TileTensor addConstant(String name, Tensor data) {
    return add(name, data.type(), data);
  }

  private TileTensor add(String name, TensorType type, @Nullable Tensor data) {
    if (type.dataType().byteSize() == 0 || type.shape().size() >= Integer.MAX_VALUE) {
      throw new UnsupportedModelException("tiles cannot hold '" + name + "', of type " + type);
    }
    Variable variable =
        new Variable(variables.size(), name, type.dataType(), (int) type.shape().size(), data);
    variables.add(variable);
    return whole(variable).reshape(type.shape());
  }

  TileTensor whole(Variable variable) {
    Indices ids = Indices.range(variable.firstId(), variable.firstId() + variable.size);
    return new TileTensor(variables, variable.type, ids, ElementMap.dense(Shape.of(variable.size)));
  }

  /** Puts a tensor's elements on a tile, wherever they were before. */
  public void setTileMapping(TileTensor tensor, int tile) {
    int absolute = absolute(tile);
    own(tensor)
        .ids()
        .forEachRun(
            (first, count, step) -> {
              Variable variable = variables.get(Variable.numberOf(first));
              int run = step == 1 ? (int) count : 1;
              for (int done = 0; done < count; done += run) {
                int from = (int) (first + done * step);
                variable.map(from, from + run, absolute);
              }
            });
  }

  /** Spreads a tensor evenly in row-major order from tile 0, with at least 128 bytes on a tile. */
  public void mapLinearly(TileTensor tensor) {
    mapFrom(0, tensor);
  }

  /** Like {@link #mapLinearly}, but starts after the tile on which the last such call ended. */
  public void mapLinearlyInTurn(TileTensor tensor) {
    nextLinearTile = mapFrom(nextLinearTile, tensor);
  }

  private int mapFrom(int startTile, TileTensor tensor) {
    int grain = target.vectorWidth(tensor.dataType());
    int leastGrains = LEAST_BYTES_PER_TILE / (grain * tensor.dataType().byteSize());
    long[] bounds = LinearSplit.bounds(tensor.size(), grain, leastGrains, tileCount);
    for (int part = 0; part + 1 < bounds.length; part++) {
      setTileMapping(
          tensor.select(Indices.range(bounds[part], bounds[part + 1])),
          (startTile + part) % tileCount);
    }
    return (startTile + bounds.length - 1) % tileCount;
  }

  /**
   * Returns a tensor's tile mapping: for each tile that holds any of it, the regions of its memory
   * that it fills without a gap. A region lists row-major positions in the tensor, in memory order.
   *
   * @throws InvalidModelException if the tensor has elements beyond this graph's tiles, or on none
   */
  public SortedMap<Integer, List<Indices>> regions(TileTensor tensor) {
    SortedMap<Integer, List<Indices>> regions = new TreeMap<>();
    Regions.of(own(tensor))
        .forEach(
            (tile, onTile) -> {
              if (tile < firstTile || tile >= firstTile + tileCount) {
                throw new InvalidModelException(
                    tensor + " lies on another IPU; copy it to this one first");
              }
              regions.put(tile - firstTile, onTile);
            });
    return regions;
  }

  /**
   * Adds a variable with a tensor's shape, tiles and memory order, but not its data. The clone of a
   * tensor on another IPU has the same tiles of this one. That of a tensor that {@linkplain
   * TileTensor#containsAliases contains aliases} is mapped linearly.
   */
  public TileTensor addClone(String name, DataType type, TileTensor like) {
    TileTensor flat = addVariable(name, type, own(like).size());
    Variable clone = variables.getLast();
    Coverage coverage = Coverage.of(like);
    if (coverage.count() < like.size()) {
      mapLinearlyInTurn(flat);
      return flat.reshape(like.shape());
    }
    Variable only =
        coverage.variables().size() == 1 ? coverage.variables().iterator().next() : null;
    if (only != null && only.size == clone.size && holdsAll(only)) {
      clone.mapLike(only);
      Indices.Builder ids = new Indices.Builder();
      like.ids()
          .forEachRun((first, count, step) -> ids.add(clone.firstId() + (int) first, count, step));
      return flat.withIds(ids.build(), like.shape());
    }
    Indices.Builder memoryOrder = new Indices.Builder();
    int start = 0;
    for (Map.Entry<Integer, List<Indices>> onTile : Regions.of(like).entrySet()) {
      int end = start + (int) onTile.getValue().stream().mapToLong(Indices::size).sum();
      onTile.getValue().forEach(memoryOrder::add);
      clone.map(start, end, firstTile + onTile.getKey() % tileCount);
      start = end;
    }
    return flat.select(Regions.inverse(memoryOrder.build())).reshape(like.shape());
  }

  private boolean holdsAll(Variable variable) {
    int[] tiles = variable.completeMapping().chunkTiles;
    return tiles[0] >= firstTile && tiles[tiles.length - 1] < firstTile + tileCount;
  }

  /**
   * Keeps the variables that a tensor lies in alive throughout, so that {@link Engine#read} can see
   * them. Other variables hold memory only from being written until they are last read.
   */
  public void keepAlive(TileTensor tensor) {
    Coverage.of(own(tensor)).variables().forEach(variable -> variable.keptAlive = true);
  }

  /**
   * Starts an empty compute set, whose tiles are numbered as this graph's are. {@link
   * Program#execute} runs it.
   */
  public ComputeSet addComputeSet(String name) {
    return new ComputeSet(this, name);
  }

  int absolute(int tile) {
    if (tile < 0 || tile >= tileCount) {
      throw new IllegalArgumentException("there is no tile " + tile + " among " + tileCount);
    }
    return firstTile + tile;
  }

  TileTensor own(TileTensor tensor) {
    if (!tensor.isOf(variables)) {
      throw new IllegalArgumentException(tensor + " belongs to another graph");
    }
    return tensor;
  }
}
