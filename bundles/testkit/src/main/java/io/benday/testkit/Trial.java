package io.benday.testkit;

import io.benday.device.Plan;
import io.benday.ir.Graph;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One plan of a device, whose every run is held to the contract of {@link Plan#run}. The expected
 * values come from plain kernels, as on the reference device.
 */
final class Trial {
  private record Kept(String what, Tensor tensor, Tensor copy) {}

  final Plan plan;

  private final Bench bench;
  private final Graph plain;
  private final Graph lowered;

  /** Inputs, constants and results so far, none of which may change or be handed out again. */
  private final List<Kept> kept = new ArrayList<>();

  Trial(Bench bench, Graph plain, Graph lowered, Plan plan) {
    this.bench = bench;
    this.plain = plain;
    this.lowered = lowered;
    this.plan = plan;
    for (Value source : lowered.sources()) {
      source.initializer().ifPresent(data -> keep("the data of '" + source.name() + "'", data));
    }
  }

  /** Runs the plan, and checks its results. The state is left with the device. */
  void run(Map<String, Tensor> fed) {
    List<Datum> expected = expect(fed);
    List<Datum> inputs = inputs(fed);
    for (int index = 0; index < inputs.size(); index++) {
      keep("input '" + lowered.inputs().get(index).name() + "'", inputs.get(index));
    }
    Lent context = new Lent(bench.state);
    List<Datum> results = plan.run(inputs, context);
    if (context.wasAskedByAnotherThread()) {
      throw new AssertionError("checkCancelled() was called on a thread other than the run's own");
    }
    for (Kept each : kept) {
      if (!each.tensor.contentEquals(each.copy)) {
        throw new AssertionError(
            "the run has written to %s\n was %s\n now %s"
                .formatted(each.what, each.copy, each.tensor));
      }
    }
    compare(results, expected);
    requireUnshared(results);
  }

  /** Returns copies of the data, in the order that the plan takes them. */
  List<Datum> inputs(Map<String, Tensor> fed) {
    return lowered.inputs().stream()
        .<Datum>map(input -> Objects.requireNonNull(fed.get(input.name()), input.name()).copy())
        .toList();
  }

  /** Returns the reference's outputs, and moves its state on by one run. */
  List<Datum> expect(Map<String, Tensor> fed) {
    Map<Value, Datum> sources = new HashMap<>();
    fed.forEach((name, data) -> sources.put(plain.value(name), data));
    stateful().forEach(value -> sources.put(value, bench.expectedState.copyOf(value)));
    List<Value> wanted = new ArrayList<>();
    plain.outputs().forEach(output -> wanted.add(output.value()));
    plain.updates().forEach(update -> wanted.add(update.value()));
    List<Datum> all =
        new Evaluator(bench.setup.ops(), () -> {}, bench.expectedState.remote())
            .evaluate(Scheduler.quickSchedule(plain), sources, wanted);
    int next = plain.outputs().size();
    for (Graph.Update update : plain.updates()) {
      bench.expectedState.put(update.target().name(), Closeness.tensor(all.get(next++)));
    }
    return all.subList(0, plain.outputs().size());
  }

  void compare(List<Datum> results, List<Datum> expected) {
    if (results.size() != expected.size()) {
      throw new AssertionError(
          "the run gives %d outputs, not %d".formatted(results.size(), expected.size()));
    }
    for (int index = 0; index < results.size(); index++) {
      Closeness.requireAtScale(
          output(index), results.get(index), expected.get(index), bench.setup.tolerance());
    }
  }

  /** Has the device write its state back, and compares that with the reference's. */
  void requireState(String when) {
    bench.backend.writeBack(bench.state);
    for (Value value : stateful()) {
      Closeness.requireAtScale(
          "state '%s' %s".formatted(value.name(), when),
          bench.state.view(value),
          bench.expectedState.view(value),
          bench.setup.tolerance());
    }
  }

  private void requireUnshared(List<Datum> results) {
    Map<String, Tensor> state = bench.state.asMap();
    for (int index = 0; index < results.size(); index++) {
      for (Tensor result : Closeness.tensorsIn(results.get(index))) {
        String what = output(index);
        kept.forEach(other -> requireApart(what, result, other.what, other.tensor));
        state.forEach((name, other) -> requireApart(what, result, "state '" + name + "'", other));
      }
      keep(output(index) + ", already handed out", results.get(index));
    }
  }

  private static void requireApart(String what, Tensor result, String otherWhat, Tensor other) {
    boolean overlaps =
        (result.dataType() == DataType.STRING || other.dataType() == DataType.STRING)
            ? result.equals(other)
            : result.bytes().asOverlappingSlice(other.bytes()).isPresent();
    if (overlaps && result.size() > 0 && other.size() > 0) {
      throw new AssertionError(what + " shares memory with " + otherWhat + "; return a copy");
    }
  }

  private void keep(String what, Datum datum) {
    Closeness.tensorsIn(datum).forEach(each -> kept.add(new Kept(what, each, each.copy())));
  }

  private String output(int index) {
    return "output '" + plain.outputs().get(index).name() + "'";
  }

  private List<Value> stateful() {
    return plain.sources().stream()
        .filter(value -> value.kind() == Value.Kind.VARIABLE || value.kind() == Value.Kind.STATE)
        .toList();
  }
}
