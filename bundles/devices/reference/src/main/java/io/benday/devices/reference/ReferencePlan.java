package io.benday.devices.reference;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a schedule, and drops each result after its last reader. */
final class ReferencePlan implements Plan {
  /** A node, and the results that nothing needs once it has run. */
  private record Step(Node node, List<Value> dead) {}

  private final OpCatalog ops;
  private final Graph graph;
  private final List<Step> steps;

  ReferencePlan(OpCatalog ops, Graph graph, List<Node> schedule) {
    this.ops = ops;
    this.graph = graph;
    this.steps = stepsOf(schedule);
  }

  private static List<Step> stepsOf(List<Node> schedule) {
    Set<Value> neededLater = new HashSet<>();
    List<Step> backwards = new ArrayList<>();
    for (Node node : schedule.reversed()) {
      List<Value> dead = new ArrayList<>();
      for (Value value : Stream.concat(node.outputs().stream(), node.reads().stream()).toList()) {
        if (value.kind() == Value.Kind.RESULT && !value.isExported() && neededLater.add(value)) {
          dead.add(value);
        }
      }
      backwards.add(new Step(node, dead));
    }
    return backwards.reversed();
  }

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    Map<Value, Datum> live = new HashMap<>();
    bind(graph.inputs(), inputs, live);
    Function<Value, Datum> data = value -> dataOf(value, live, context.state());
    Evaluator evaluator = new Evaluator(ops, context::checkCancelled);
    for (Step step : steps) {
      Node node = step.node();
      List<@Nullable Datum> operands = new ArrayList<>();
      for (Value input : node.inputs()) {
        operands.add(input == null ? null : data.apply(input));
      }
      long start = System.nanoTime();
      bind(node.outputs(), evaluator.evaluate(node, operands), live);
      if (context.isProfiling()) {
        context.record(node, "plain", System.nanoTime() - start);
      }
      step.dead().forEach(live::remove);
    }
    List<Datum> results =
        graph.outputs().stream().map(output -> data.apply(output.value()).copy()).toList();
    applyUpdates(data, context);
    return results;
  }

  /** All that can fail comes before the first write. Copies let two states swap their data. */
  private void applyUpdates(Function<Value, Datum> data, RunContext context) {
    List<Runnable> writes = new ArrayList<>();
    for (Graph.Update update : graph.updates()) {
      Tensor target = context.state().of(update.target());
      Datum next = data.apply(update.value());
      if (!(next instanceof Tensor tensor) || !tensor.type().equals(target.type())) {
        throw new RunFailedException(
            update.target() + " cannot be updated with data of type " + next.type());
      }
      Tensor copy = tensor.copy();
      writes.add(() -> target.copyFrom(0, copy, 0, copy.size()));
    }
    context.checkCancelled();
    writes.forEach(Runnable::run);
  }

  private static void bind(List<Value> values, List<Datum> data, Map<Value, Datum> live) {
    for (int index = 0; index < values.size(); index++) {
      live.put(values.get(index), data.get(index));
    }
  }

  private static Datum dataOf(Value value, Map<Value, Datum> live, State state) {
    return switch (value.kind()) {
      case CONSTANT -> value.initializer().orElseThrow();
      case VARIABLE, STATE -> state.of(value);
      case INPUT, CAPTURE, RESULT -> Objects.requireNonNull(live.get(value), value.name());
    };
  }

  @Override
  public long peakBytes() {
    long held = 0;
    long peak = 0;
    for (Step step : steps) {
      held += plannedBytes(step.node().outputs());
      peak = Math.max(peak, held);
      held -= plannedBytes(step.dead());
    }
    return peak;
  }

  /** A dynamic node's results have no size until they are computed, so they are not counted. */
  private static long plannedBytes(List<Value> values) {
    return values.stream()
        .filter(value -> value.type().isStatic())
        .mapToLong(value -> value.tensorType().byteSize())
        .sum();
  }
}
