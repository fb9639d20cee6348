package io.benday.session.compile;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.device.Plan;
import io.benday.device.State;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.plugin.Options;
import java.util.List;

/** A device's backend, whose every call follows the rule of {@link Blame}, as do its plans'. */
record GuardedBackend(Backend backend, Blame blame) implements Backend {
  static Backend open(Device device, OpCatalog ops, Options options) {
    Blame blame = new Blame(ops.registry(), "device", device);
    return new GuardedBackend(blame.call(null, () -> device.open(ops, options)), blame);
  }

  @Override
  public boolean hasKernel(Node node) {
    return blame.call(null, () -> backend.hasKernel(node));
  }

  @Override
  public Plan lower(Graph graph, List<Node> schedule) {
    return new GuardedPlan(blame.call(null, () -> backend.lower(graph, schedule)), graph, blame);
  }

  @Override
  public Plan lowerPipeline(Graph graph, List<Node> schedule) {
    Plan plan = blame.call(null, () -> backend.lowerPipeline(graph, schedule));
    return new GuardedPlan(plan, graph, blame);
  }

  @Override
  public void writeBack(State state) {
    blame.run(null, () -> backend.writeBack(state));
  }

  @Override
  public void stateChanged() {
    blame.run(null, backend::stateChanged);
  }

  @Override
  public void close() {
    blame.run(null, backend::close);
  }
}
