package io.benday.devices.ipusim.lowering;

import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the host holds while one program runs on one micro-batch. */
public final class HostMemory {
  private final State state;
  private final Evaluator evaluator;
  private final Map<Value, Datum> data = new HashMap<>();

  public HostMemory(OpCatalog ops, RunContext context) {
    this.state = context.state();
    this.evaluator = context.evaluator(ops).interpreting();
  }

  public void put(Value value, Datum datum) {
    data.put(value, datum);
  }

  /** Returns a value's data, which may be the caller's or the session's own. */
  public Datum get(Value value) {
    Datum datum = data.get(value);
    return datum != null
        ? datum
        : switch (value.kind()) {
          case CONSTANT -> value.initializer().orElseThrow();
          case VARIABLE, STATE -> state.view(value);
          case INPUT, CAPTURE, RESULT -> throw new IllegalStateException("no data for " + value);
        };
  }

  Tensor tensor(Value value) {
    return (Tensor) get(value);
  }

  RemoteMemory remote() {
    return state.remote();
  }

  /** Runs a node's plain kernel, and then forgets some values. */
  void evaluate(Node node, List<Value> dead) {
    List<@Nullable Datum> inputs = new ArrayList<>();
    for (Value input : node.operands()) {
      inputs.add(input == null ? null : get(input));
    }
    List<Datum> results = evaluator.evaluate(node, inputs);
    for (int index = 0; index < results.size(); index++) {
      put(node.output(index), results.get(index));
    }
    dead.forEach(data::remove);
  }
}
