package io.benday.devices.ipusim.lowering;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What passes between a pipeline's stages: rings, and the buffers on both sides of each copy. */
final class Crossings {
  private record Arrival(int ipu, TileTensor buffer) {}

  private final Workshop workshop;
  private final Map<Value, Ring> rings = new HashMap<>();
  private final Map<Value, Arrival> arrivals = new LinkedHashMap<>();
  private final List<TileTensor> departures = new ArrayList<>();

  /** Where each IPU of the present stage finds the number of its micro-batch. */
  private final Map<Integer, TileTensor> counters = new TreeMap<>();

  Crossings(Workshop workshop) {
    this.workshop = workshop;
  }

  static boolean isCrossing(Node node) {
    return node.is(Placement.IPU_COPY) || node.is(Placement.STASH) || node.is(Placement.RESTORE);
  }

  /** Starts a stage, and binds those of its arguments that a copy brings. */
  void enter(List<Value> arguments, Values values) {
    counters.clear();
    for (Value argument : arguments) {
      Arrival arrival = arrivals.get(argument);
      if (arrival != null) {
        values.bind(argument, arrival.ipu, arrival.buffer);
      }
    }
  }

  /** Returns the tensors that must hold the micro-batch's number when the present stage runs. */
  List<TileTensor> counters() {
    return List.copyOf(counters.values());
  }

  void lower(Node node, Values values, Sequence program) {
    Sequence steps = new Sequence();
    if (node.is(Placement.IPU_COPY)) {
      send(node, values, program, steps);
    } else if (node.is(Placement.STASH)) {
      int ipu = Placement.Site.of(node).ipu();
      TileTensor stashed = values.tensor(node.input(0), ipu, program);
      Ring ring = new Ring(workshop.graph(), ipu, node.output(0), stashed);
      rings.put(node.output(0), ring);
      steps.add(ring.stash(stashed, counterOn(ipu)));
    } else {
      Ring ring = Objects.requireNonNull(rings.get(node.input(0)));
      Value output = node.output(0);
      values.bind(output, ring.ipu, ring.restore(output.name(), counterOn(ring.ipu), steps));
    }
    program.add(workshop.labels().around(node, steps));
    node.reads().forEach(values.aliases()::noteRead);
  }

  /** A value waits for the cycle's end in a buffer, since its own memory may be reused by then. */
  private void send(Node node, Values values, Sequence before, Sequence steps) {
    int destination = (int) node.attributes().getInt(Placement.DESTINATION);
    List<TileTensor> sources = new ArrayList<>();
    List<TileTensor> buffers = new ArrayList<>();
    for (int index = 0; index < node.inputCount(); index++) {
      Value output = node.output(index);
      int ipu = Placement.ipuReading(new Value.Use(node, index));
      sources.add(values.tensor(node.input(index), ipu, before));
      buffers.add(bufferOn(ipu, output, sources.getLast()));
      values.bind(output, ipu, buffers.getLast(), /* outlastsRun= */ true);
      arrivals.put(
          output, new Arrival(destination, bufferOn(destination, output, buffers.getLast())));
    }
    departures.addAll(buffers);
    steps.add(Program.copy(sources, buffers));
  }

  private TileTensor bufferOn(int ipu, Value value, TileTensor like) {
    TileTensor buffer = workshop.graph().onIpu(ipu).addClone(value.name(), value.dataType(), like);
    workshop.graph().keepAlive(buffer);
    return buffer;
  }

  private TileTensor counterOn(int ipu) {
    return counters.computeIfAbsent(
        ipu,
        _ -> {
          TileGraph graph = workshop.graph().onIpu(ipu);
          TileTensor counter = graph.addVariable("micro-batch", DataType.INT32);
          graph.mapLinearlyInTurn(counter);
          graph.keepAlive(counter);
          return counter;
        });
  }

  /** Returns the one exchange that ends each cycle. */
  Program copies() {
    return Program.labelled(
        "copies between stages",
        Program.copy(departures, arrivals.values().stream().map(Arrival::buffer).toList()));
  }

  /** Returns the bytes of all rings and buffers. */
  long bytes() {
    return rings.keySet().stream().mapToLong(ring -> ring.tensorType().byteSize()).sum()
        + 2 * departures.stream().mapToLong(buffer -> buffer.type().byteSize()).sum();
  }
}
