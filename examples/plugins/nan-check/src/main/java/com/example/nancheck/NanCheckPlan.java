package com.example.nancheck;

import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks a schedule, and keeps every result until the run ends.
 *
 * @param resident the device's copy of the state, which all of a session's plans share
 */
record NanCheckPlan(OpCatalog ops, Graph graph, List<Node> schedule, Map<String, Tensor> resident)
    implements Plan {

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    State state = context.state();
    Evaluator evaluator = context.evaluator(ops);
    Map<Value, Datum> data = new HashMap<>();
    bind(graph.inputs(), inputs, data);
    for (Node node : schedule) {
      List<@Nullable Datum> operands = new ArrayList<>();
      for (Value operand : node.operands()) {
        operands.add(operand == null ? null : read(operand, data, state));
      }
      long start = System.nanoTime();
      List<Datum> results = evaluator.evaluate(node, operands);
      if (context.isProfiling()) {
        context.record(node, "plain", System.nanoTime() - start);
      }
      results.forEach(result -> requireNoNan(node, result));
      bind(node.outputs(), results, data);
    }
    // A result may share memory with an input, so what leaves the run is copied.
    List<Datum> outputs =
        graph.outputs().stream().map(output -> read(output.value(), data, state).copy()).toList();
    Map<String, Tensor> updated = new HashMap<>();
    for (Graph.Update update : graph.updates()) {
      updated.put(update.target().name(), (Tensor) read(update.value(), data, state).copy());
    }
    resident.putAll(updated); // Last of all, so that a failed run changes nothing.
    return outputs;
  }

  @Override
  public long peakBytes() {
    return schedule.stream()
        .flatMap(node -> node.outputs().stream())
        .filter(result -> result.type().isStatic())
        .mapToLong(result -> result.tensorType().byteSize())
        .sum();
  }

  private Datum read(Value value, Map<Value, Datum> data, State state) {
    return switch (value.kind()) {
      case CONSTANT -> value.initializer().orElseThrow();
      case INPUT, CAPTURE, RESULT -> Objects.requireNonNull(data.get(value));
      // What lies in a remote buffer is changed by ops, behind the device's back.
      case VARIABLE, STATE ->
          state.isOffChip(value)
              ? state.view(value)
              : resident.computeIfAbsent(value.name(), _ -> state.copyOf(value));
    };
  }

  private static void bind(List<Value> values, List<Datum> given, Map<Value, Datum> data) {
    for (int index = 0; index < values.size(); index++) {
      data.put(values.get(index), given.get(index));
    }
  }

  private static void requireNoNan(Node node, Datum result) {
    if (result instanceof Tensor tensor && tensor.dataType().isFloating()) {
      for (long index = 0; index < tensor.size(); index++) {
        if (Double.isNaN(tensor.getDouble(index))) {
          throw new RunFailedException(node + " gave NaN at element " + index);
        }
      }
    }
  }
}
