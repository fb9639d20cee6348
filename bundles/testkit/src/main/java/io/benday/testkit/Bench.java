package io.benday.testkit;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.device.Plan;
import io.benday.device.State;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.op.OpCatalog;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import io.benday.pass.Transform;
import io.benday.plugin.Options;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** A device, open as for one session, beside the state that the reference would have. */
final class Bench implements AutoCloseable {
  /** All that a check has been told about the device. */
  record Setup(
      Device device,
      OpCatalog ops,
      Options options,
      List<Transform> transforms,
      OptionalDouble tolerance) {}

  final Setup setup;
  final Backend backend;
  final State state;
  final State expectedState;

  Bench(Setup setup) {
    this.setup = setup;
    this.state = new State(setup.options);
    this.expectedState = new State(setup.options);
    this.backend = setup.device.open(setup.ops, setup.options);
  }

  /** Lowers a copy of the graph for inputs like these. */
  Trial lower(Graph source, Map<String, Tensor> fed) {
    Graph plain = specialised(setup, source, fed);
    Graph graph = plain.copy();
    Compilation compilation =
        PlainCompilation.of(graph, setup.ops, setup.options)
            .withDevice(setup.device.name(), backend::hasKernel);
    setup.transforms.forEach(transform -> transform.apply(compilation));
    Verifier.verify(graph, setup.ops);
    List<Node> schedule = Scheduler.quickSchedule(graph);
    Plan plan =
        graph.isPipelined()
            ? backend.lowerPipeline(graph, schedule)
            : backend.lower(graph, schedule);
    return new Trial(this, plain, graph, plan);
  }

  /** Throws if the ops refuse such inputs, which is then no fault of the device. */
  static void requireValid(Setup setup, Graph source, Map<String, Tensor> fed) {
    Verifier.verify(specialised(setup, source, fed), setup.ops);
  }

  private static Graph specialised(Setup setup, Graph source, Map<String, Tensor> fed) {
    Graph graph = source.copy();
    fed.forEach((name, data) -> graph.value(name).setType(data.type()));
    setup.ops.inferTypes(graph);
    return graph;
  }

  /** Replaces some state between runs, as a session does when it loads weights. */
  void put(String name, Tensor data) {
    backend.writeBack(state);
    state.put(name, data);
    expectedState.put(name, data);
    backend.stateChanged();
  }

  @Override
  public void close() {
    backend.close();
  }
}
