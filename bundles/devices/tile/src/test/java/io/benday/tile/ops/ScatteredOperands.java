package io.benday.tile.ops;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Engine;
import io.benday.tile.Host;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** Puts operands on tiles as random views with random mappings, and runs what ops make of them. */
final class ScatteredOperands {
  final Random random;
  final TileGraph graph;
  final Sequence program = new Sequence();

  Trace trace;

  private final Map<String, Tensor> sent = new HashMap<>();

  ScatteredOperands(long seed) {
    random = new Random(seed);
    int[] tileCounts = {1, 2, 4, 7, 64, 1472};
    graph =
        new TileGraph(Target.mk2().withTilesPerIpu(tileCounts[random.nextInt(tileCounts.length)]));
  }

  ScatteredOperands(Target target) {
    random = new Random(1);
    graph = new TileGraph(target);
  }

  /** Returns whole numbers in {@code [from, to)}, whose sums are exact in any order. */
  Tensor numbers(DataType type, int from, int to, long... dims) {
    Tensor data = Tensor.zeros(TensorType.of(type, dims));
    for (long i = 0; i < data.size(); i++) {
      data.setLong(i, random.nextInt(from, to));
    }
    return data;
  }

  /** Returns a view with the data, whose axes lie in memory in any order. */
  TileTensor add(Tensor data) {
    List<Long> order = new ArrayList<>(LongStream.range(0, data.shape().rank()).boxed().toList());
    Collections.shuffle(order, random);
    long[] dims = order.stream().mapToLong(axis -> data.shape().dim(axis.intValue())).toArray();
    TileTensor variable = graph.addVariable("x", data.dataType(), dims);
    graph.mapLinearly(variable);
    if (random.nextBoolean()) {
      long piece = 1L + random.nextInt(40);
      for (long from = 0; from < data.size(); from += piece) {
        graph.setTileMapping(
            variable.flatten().slice(0, from, Math.min(from + piece, data.size())),
            random.nextInt(graph.tileCount()));
      }
    }
    return fill(
        variable.dimShuffle(LongStream.range(0, dims.length).map(order::indexOf).toArray()), data);
  }

  TileTensor fill(TileTensor tensor, Tensor data) {
    String stream = "in" + sent.size();
    sent.put(stream, data);
    program.add(Program.fromHost(stream, tensor));
    return tensor;
  }

  Tensor run(TileTensor result) {
    Map<String, Tensor> received = new HashMap<>();
    trace =
        new Engine(graph, new Sequence(program, Program.toHost(result, "out")))
            .run(Host.of(sent, received));
    return received.get("out").reshape(result.shape());
  }
}
