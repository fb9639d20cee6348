package io.benday.cli.sim;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Engine;
import io.benday.tile.Executable;
import io.benday.tile.Indices;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Trace;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;
import io.benday.tile.ops.ElementwiseOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** One binary op on tiles, of a tensor and a vector along one of its axes. Both count from 1. */
final class BroadcastCheck {
  /** What the simulator did. Of an op in place, {@code out} is the first operand. */
  record Run(Trace trace, Tensor out) {}

  private final TileGraph graph;
  private final BinaryOp op;
  private final TileTensor in;
  private final TileTensor vector;
  private final int axis;

  /**
   * Lays the operands out.
   *
   * @param shuffle the axis that each dimension of memory holds
   * @param slices leading indices in memory, for tiles 1 and 2; with none, the mapping is linear
   */
  BroadcastCheck(
      TileGraph graph,
      BinaryOp op,
      TensorType type,
      int axis,
      long[] shuffle,
      List<long[]> slices) {
    this.graph = graph;
    this.op = op;
    this.axis = axis;
    Shape shape = type.shape();
    long[] memoryDims = Arrays.stream(shuffle).map(each -> shape.dim((int) each)).toArray();
    TileTensor memory = graph.addVariable("in", type.dataType(), memoryDims);
    map(memory, slices);
    long[] back = new long[shuffle.length];
    for (int index = 0; index < shuffle.length; index++) {
      back[(int) shuffle[index]] = index;
    }
    in = memory.dimShuffle(back);
    long[] vectorDims = new long[shape.rank() - axis];
    Arrays.setAll(vectorDims, index -> index == 0 ? shape.dim(axis) : 1);
    vector = graph.addVariable("in2", type.dataType(), vectorDims);
    graph.mapLinearly(vector);
  }

  private void map(TileTensor memory, List<long[]> slices) {
    if (slices.stream().allMatch(slice -> slice.length == 0)) {
      graph.mapLinearly(memory);
      return;
    }
    graph.setTileMapping(memory, 0);
    for (int index = 0; index < slices.size(); index++) {
      long[] from = slices.get(index);
      if (from.length > 0) {
        long[] to = Arrays.stream(from).map(each -> each + 1).toArray();
        graph.setTileMapping(memory.slice(from, to), index + 1);
      }
    }
  }

  /** Returns how many of the first operand's elements each tile that has any holds. */
  List<Long> elementsByTile() {
    return graph.regions(in).values().stream()
        .map(regions -> regions.stream().mapToLong(Indices::size).sum())
        .toList();
  }

  /** Runs the op, on zeros if the data is to be ignored. */
  Run run(boolean inPlace, ElementwiseOptions options, boolean ignoresData) {
    Sequence program = new Sequence();
    TileTensor out = in;
    if (inPlace) {
      ElementwiseOps.mapInPlace(graph, op, in, vector, program, op.name(), options);
    } else {
      out = ElementwiseOps.map(graph, op, in, vector, program, op.name(), options);
    }
    List.of(in, vector, out).forEach(graph::keepAlive);
    Executable executable = new Executable(graph, List.of(program));
    if (executable.overflow().isPresent()) {
      throw new InvalidInputException(
          "the op does not fit; give more --tiles or smaller --dims: "
              + executable.overflow().get());
    }
    Engine engine = new Engine(executable);
    if (!ignoresData) {
      engine.write(in, first());
      engine.write(vector, second());
    }
    Trace trace = engine.run(io.benday.tile.Host.of(Map.of(), Map.of()));
    return new Run(trace, engine.read(out));
  }

  Tensor first() {
    return counting(in.type());
  }

  Tensor second() {
    return counting(vector.type());
  }

  private static Tensor counting(TensorType type) {
    return Tensor.of(LongStream.rangeClosed(1, type.shape().size()).toArray())
        .cast(type.dataType())
        .reshape(type.shape());
  }

  /** Describes the first element that differs from the host's result, rounded to the data type. */
  Optional<String> difference(Tensor out) {
    Tensor expected = first();
    Tensor second = second();
    long inner = in.shape().size(axis + 1, in.rank());
    for (long i = 0; i < expected.size(); i++) {
      double a = expected.getDouble(i);
      double b = second.getDouble(i / inner % second.size());
      expected.setDouble(i, op == BinaryOp.ADD ? a + b : op == BinaryOp.SUBTRACT ? a - b : a * b);
      if (Double.compare(out.getDouble(i), expected.getDouble(i)) != 0) {
        return Optional.of(
            "element %d is %s, but the host has %s"
                .formatted(i, out.format(i), expected.format(i)));
      }
    }
    return Optional.empty();
  }
}
