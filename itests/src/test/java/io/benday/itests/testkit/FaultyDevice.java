package io.benday.itests.testkit;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.error.RunCancelledException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.plugin.Options;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A device that keeps its own copy of the state, and has one fault. */
record FaultyDevice(Fault fault) implements Device {
  enum Fault {
    NONE,
    KNOWS_ONLY_ADD,
    KNOWS_NOTHING,
    MISCOUNTS,
    WRITES_INPUTS,
    HANDS_OUT_SOURCES,
    REUSES_RESULTS,
    UPDATES_EARLY,
    UPDATES_ONE_BY_ONE,
    NEVER_WRITES_BACK,
    KEEPS_STALE_STATE,
    NEVER_ASKS,
    SWALLOWS_CANCELLATION,
    NEEDS_STATIC_SHAPES
  }

  @Override
  public String name() {
    return "faulty";
  }

  @Override
  public Backend open(OpCatalog ops, Options options) {
    return new Backend() {
      private final Map<String, Tensor> held = new HashMap<>();

      @Override
      public Plan lower(Graph graph, List<Node> schedule) {
        for (Node node : schedule) {
          if (fault == Fault.KNOWS_ONLY_ADD && !node.is("Add")) {
            throw new UnsupportedModelException("no form of " + node.op().type());
          }
          if (fault == Fault.NEEDS_STATIC_SHAPES && node.isDynamic()) {
            throw new IllegalStateException("no size for " + node);
          }
        }
        if (fault == Fault.KNOWS_NOTHING) {
          throw new UnsupportedModelException("no form of anything");
        }
        return new FaultyPlan(fault, ops, graph, schedule, held);
      }

      @Override
      public void writeBack(State state) {
        if (fault != Fault.NEVER_WRITES_BACK) {
          held.forEach(state::put);
        }
      }

      @Override
      public void stateChanged() {
        if (fault != Fault.KEEPS_STALE_STATE) {
          held.clear();
        }
      }
    };
  }

  private static final class FaultyPlan implements Plan {
    private final Fault fault;
    private final OpCatalog ops;
    private final Graph graph;
    private final List<Node> schedule;
    private final Map<String, Tensor> held;
    private Tensor lastResult;

    FaultyPlan(
        Fault fault, OpCatalog ops, Graph graph, List<Node> schedule, Map<String, Tensor> held) {
      this.fault = fault;
      this.ops = ops;
      this.graph = graph;
      this.schedule = schedule;
      this.held = held;
    }

    @Override
    public synchronized List<Datum> run(List<Datum> inputs, RunContext context) {
      Map<Value, Datum> data = new HashMap<>();
      for (Value source : graph.sources()) {
        data.put(
            source,
            switch (source.kind()) {
              case INPUT -> inputs.get(graph.inputs().indexOf(source));
              case CONSTANT -> source.initializer().orElseThrow();
              default -> held.computeIfAbsent(source.name(), _ -> context.state().copyOf(source));
            });
      }
      for (Node node : schedule) {
        ask(context);
        List<Datum> results = new Evaluator(ops).evaluate(List.of(node), data, node.outputs());
        node.outputs()
            .forEach(output -> data.put(output, results.get(node.outputs().indexOf(output))));
        if (fault == Fault.UPDATES_EARLY) {
          update(data);
        }
      }
      List<Datum> results = new ArrayList<>();
      for (Graph.Output output : graph.outputs()) {
        Datum result = data.get(output.value());
        results.add(fault == Fault.HANDS_OUT_SOURCES ? result : result.copy());
      }
      update(data);
      spoil(inputs, results);
      return results;
    }

    private void ask(RunContext context) {
      try {
        if (fault != Fault.NEVER_ASKS) {
          context.checkCancelled();
        }
      } catch (RunCancelledException e) {
        if (fault != Fault.SWALLOWS_CANCELLATION) {
          throw e;
        }
      }
    }

    private void update(Map<Value, Datum> data) {
      for (Graph.Update update : graph.updates()) {
        if (data.get(update.value()) instanceof Tensor next) {
          held.put(update.target().name(), next.copy());
          if (fault == Fault.UPDATES_ONE_BY_ONE) {
            data.put(update.target(), next);
          }
        }
      }
    }

    private void spoil(List<Datum> inputs, List<Datum> results) {
      Tensor result = (Tensor) results.getFirst();
      if (inputs.isEmpty() || result.size() == 0 || result.dataType() != DataType.FLOAT32) {
        return;
      }
      switch (fault) {
        case MISCOUNTS -> result.setDouble(result.size() - 1, 42);
        case WRITES_INPUTS -> ((Tensor) inputs.getFirst()).setDouble(0, 42);
        case REUSES_RESULTS -> {
          if (lastResult == null || !lastResult.type().equals(result.type())) {
            lastResult = result;
          }
          lastResult.copyFrom(0, result, 0, result.size());
          results.set(0, lastResult);
        }
        default -> {}
      }
    }

    @Override
    public long peakBytes() {
      return 0;
    }
  }
}
