package io.benday.internal.compiler;

import io.benday.ir.Graph;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.tensor.Datum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The data that lies between a pipeline's stages during one run. */
final class InFlight {
  private final List<Graph.Output> outputs;
  private final Set<Value> anchored = new HashSet<>();
  private final List<List<Datum>> microBatches;
  private final Map<Value, Integer> inputNumbers = new HashMap<>();
  private final Map<Value, Datum[]> rings = new HashMap<>();

  /** The outputs of each micro-batch that has not left the last stage. */
  private final Map<Integer, Map<Value, Datum>> gathered = new HashMap<>();

  private Map<Value, Datum> sent = new HashMap<>();
  private Map<Value, Datum> arrived = new HashMap<>();

  InFlight(Graph graph, List<List<Datum>> microBatches) {
    this.outputs = graph.outputs();
    this.microBatches = microBatches;
    outputs.forEach(output -> anchored.add(output.value()));
    graph.inputs().forEach(input -> inputNumbers.put(input, inputNumbers.size()));
  }

  Datum read(Value value, int microBatch) {
    Integer input = inputNumbers.get(value);
    if (input != null) {
      return microBatches.get(microBatch).get(input);
    }
    Datum[] ring = rings.get(value);
    return Objects.requireNonNull(
        ring == null ? arrived.get(value) : ring[microBatch % ring.length], value.name());
  }

  void write(Value value, int microBatch, Datum datum) {
    if (anchored.contains(value)) {
      gathered.computeIfAbsent(microBatch, _ -> new HashMap<>()).put(value, datum);
    }
    if (comesFrom(value, Placement.STASH)) {
      Datum[] ring = rings.computeIfAbsent(value, _ -> new Datum[(int) value.shape().dim(0)]);
      ring[microBatch % ring.length] = datum;
    } else if (comesFrom(value, Placement.IPU_COPY)) {
      sent.put(value, datum);
    }
  }

  /** Ends a cycle: all copies arrive, in the place of those that came before. */
  void exchange() {
    arrived = sent;
    sent = new HashMap<>();
  }

  /** Returns the graph's outputs for a micro-batch that has left the last stage. */
  List<Datum> finish(int microBatch) {
    Map<Value, Datum> data = Objects.requireNonNullElse(gathered.remove(microBatch), Map.of());
    Set<Value> given = new HashSet<>();
    List<Datum> results = new ArrayList<>();
    for (Graph.Output output : outputs) {
      Datum datum = Objects.requireNonNull(data.get(output.value()), output.name());
      results.add(given.add(output.value()) ? datum : datum.copy());
    }
    return results;
  }

  private static boolean comesFrom(Value value, OpId op) {
    return value.producer().filter(node -> node.is(op)).isPresent();
  }
}
