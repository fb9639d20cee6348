package io.benday.tile.linear;

import io.benday.device.Cost;
import io.benday.device.TileMemory;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Engine;
import io.benday.tile.Executable;
import io.benday.tile.Host;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A graph whose variables are given small whole numbers, so that every sum is exact. */
final class Bench {
  final TileGraph graph;
  final Sequence program = new Sequence();

  private final Map<String, Tensor> streams = new HashMap<>();
  private final Random random = new Random(1);
  private Executable executable;
  private Trace trace;

  Bench(Target target) {
    graph = new TileGraph(target);
  }

  Bench(int tiles) {
    this(Target.mk2().withTilesPerIpu(tiles));
  }

  TileTensor linear(TensorType type) {
    TileTensor variable = graph.addVariable("linear", type);
    graph.mapLinearlyInTurn(variable);
    return variable;
  }

  /** Fills a tensor from the host, and returns its data. */
  double[] feed(TileTensor tensor) {
    double[] values = random.ints(tensor.size(), -3, 4).asDoubleStream().toArray();
    String stream = "input " + streams.size();
    streams.put(stream, Tensor.of(values).cast(tensor.dataType()));
    program.add(Program.fromHost(stream, tensor));
    return values;
  }

  double[] run(TileTensor result) {
    program.add(Program.toHost(result, "result"));
    executable = new Executable(graph, List.of(program));
    trace = new Engine(executable).run(Host.of(streams, streams));
    return streams.get("result").toDoubleArray();
  }

  /** Returns the cost of the run without its host transfers. */
  Cost cost() {
    return trace.entries().stream()
        .map(Trace.Entry::cost)
        .filter(cost -> cost.hostBytes() == 0)
        .reduce(Cost.NONE, Cost::plus);
  }

  long mostTemporaryBytes() {
    return executable.memoryUse().tiles().stream()
        .mapToLong(TileMemory::temporary)
        .max()
        .orElseThrow();
  }

  long mostOnATile(TileTensor tensor) {
    return graph.regions(tensor).values().stream()
        .mapToLong(regions -> regions.stream().mapToLong(Indices::size).sum())
        .max()
        .orElse(0);
  }
}
