package com.example.nancheck;

import io.benday.device.Backend;
import io.benday.device.Plan;
import io.benday.device.State;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps its own copy of a session's weights and state, as a device with its own memory must. */
final class NanCheckBackend implements Backend {
  private final OpCatalog ops;
  private final Map<String, Tensor> resident = new ConcurrentHashMap<>();

  NanCheckBackend(OpCatalog ops) {
    this.ops = ops;
  }

  @Override
  public Plan lower(Graph graph, List<Node> schedule) {
    return new NanCheckPlan(ops, graph, schedule, resident);
  }

  @Override
  public void writeBack(State state) {
    resident.forEach(state::put);
  }

  @Override
  public void stateChanged() {
    resident.clear();
  }
}
