package io.benday.tile.reduce;

import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tile.Indices;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A tensor seen as lanes: sets of elements that differ only along some axes. */
public final class Lanes {
  /** With fewer elements than this, a vertex spends more on starting than on working. */
  static final int LEAST_PER_TILE = 64;

  /** Cutting a lane shorter than this saves less than the further stage costs. */
  private static final int LEAST_OF_LANE = 256;

  final TileTensor tensor;

  /** The shape that has one element for each lane. */
  final Shape outer;

  final long count;
  final long length;

  private final boolean[] spanned;

  public Lanes(TileTensor tensor, long... axes) {
    this.tensor = tensor;
    spanned = new boolean[tensor.rank()];
    Arrays.stream(axes).forEach(axis -> spanned[tensor.shape().axis(axis)] = true);
    outer = Shape.of(axes(false).map(axis -> tensor.dim((int) axis)).toArray());
    count = outer.size();
    length = axes(true).map(axis -> tensor.dim((int) axis)).reduce(1, Math::multiplyExact);
  }

  private LongStream axes(boolean inLane) {
    return LongStream.range(0, spanned.length).filter(axis -> spanned[(int) axis] == inLane);
  }

  private long[] lanesLast() {
    return LongStream.concat(axes(false), axes(true)).toArray();
  }

  /** Returns the matrix that has a lane in each row. */
  TileTensor rows() {
    return tensor.dimShuffle(lanesLast()).reshape(count, length);
  }

  /** Undoes {@link #rows} for another matrix of that shape. */
  TileTensor fromRows(TileTensor rows) {
    long[] order = lanesLast();
    long[] back = new long[order.length];
    IntStream.range(0, order.length).forEach(axis -> back[(int) order[axis]] = axis);
    return rows.reshape(tensor.dimShuffle(order).shape()).dimShuffle(back);
  }

  /** Returns the matrix that has a lane in each column. */
  TileTensor columns() {
    return tensor
        .dimShuffle(LongStream.concat(axes(true), axes(false)).toArray())
        .reshape(length, count);
  }

  /** Returns whether neighbouring elements are of different lanes. */
  boolean interleave() {
    for (int axis = spanned.length - 1; axis >= 0; axis--) {
      if (tensor.dim(axis) > 1) {
        return !spanned[axis];
      }
    }
    return false;
  }

  /** Returns the number of each element's lane, in row-major order. */
  Indices numbers() {
    long[] kept = tensor.shape().dims();
    axes(true).forEach(axis -> kept[(int) axis] = 1);
    return Indices.of(ElementMap.broadcast(Shape.of(kept), tensor.shape()));
  }

  /** Returns how many tiles share the lanes. */
  long groups(TileGraph graph) {
    return Block.parts(
        Math.min(count, graph.tileCount()), count * Math.max(1, length) / LEAST_PER_TILE);
  }

  /** Returns how many tiles share each lane: one, unless lanes are long and tiles are left over. */
  long cuts(TileGraph graph) {
    return Block.parts(graph.tileCount() / groups(graph), length / LEAST_OF_LANE);
  }

  /** Deals out the {@link #rows}, at most one block to a tile. */
  List<Block> blocks(TileGraph graph) {
    return count == 0
        ? List.of()
        : Block.grid(new long[] {count, length}, groups(graph), cuts(graph));
  }
}
