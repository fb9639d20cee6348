package io.benday.tile.reduce;

import io.benday.tensor.Shape;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A box of positions, which is one vertex's share of some work. */
public final class Block {
  private final long[] from;
  private final long[] to;

  public Block(long[] from, long[] to) {
    this.from = from.clone();
    this.to = to.clone();
  }

  /** Cuts a shape into that many even parts along each axis, and lists them in row-major order. */
  public static List<Block> grid(long[] dims, long... parts) {
    int count = Math.toIntExact(Shape.of(parts).size());
    List<Block> blocks = new ArrayList<>(count);
    long[] from = new long[dims.length];
    long[] to = new long[dims.length];
    for (int number = 0; number < count; number++) {
      long rest = number;
      for (int axis = dims.length - 1; axis >= 0; axis--) {
        long part = rest % parts[axis];
        from[axis] = part * dims[axis] / parts[axis];
        to[axis] = (part + 1) * dims[axis] / parts[axis];
        rest /= parts[axis];
      }
      blocks.add(new Block(from, to));
    }
    return blocks;
  }

  /** Returns a count of parts that is at least 1, and otherwise within both limits. */
  public static long parts(long limit, long otherLimit) {
    return Math.max(1, Math.min(limit, otherLimit));
  }

  /**
   * Returns the tile of an op's task. Each op starts on a tile that its name decides, so that the
   * code and results of small ops do not pile up on tile 0.
   */
  public static int tile(TileGraph graph, String name, long task) {
    long start = Integer.toUnsignedLong(name.hashCode() * 0x9E3779B9);
    return (int) ((start + task) % graph.tileCount());
  }

  public long from(int axis) {
    return from[axis];
  }

  public long to(int axis) {
    return to[axis];
  }

  public int length(int axis) {
    return (int) (to[axis] - from[axis]);
  }

  public int rank() {
    return from.length;
  }

  public int size() {
    return IntStream.range(0, rank()).map(this::length).reduce(1, Math::multiplyExact);
  }

  /** Returns this block with other positions along one axis. */
  public Block with(int axis, long newFrom, long newTo) {
    Block changed = new Block(from, to);
    changed.from[axis] = newFrom;
    changed.to[axis] = newTo;
    return changed;
  }

  public TileTensor of(TileTensor tensor) {
    return tensor.slice(from, to);
  }
}
