package io.benday.itests.plugins;

import io.benday.device.Backend;
import io.benday.device.Device;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.plugin.Options;
import io.benday.tensor.Datum;
import java.util.List;
import java.util.function.UnaryOperator;

/** Has {@code reference} do its work, and may then spoil the results. */
record TrappedDevice(Trap trap, UnaryOperator<List<Datum>> spoiler) implements Device {
  @Override
  public String name() {
    return "trapped";
  }

  @Override
  public Backend open(OpCatalog ops, Options options) {
    Backend real = ops.registry().find(Device.class, "reference").orElseThrow().open(ops, options);
    return trap.pass(
        "open",
        new Backend() {
          @Override
          public boolean hasKernel(Node node) {
            return trap.pass("hasKernel", false);
          }

          @Override
          public Plan lower(Graph graph, List<Node> schedule) {
            return trap.pass("lower", planOver(real.lower(graph, schedule)));
          }

          @Override
          public void writeBack(State state) {
            trap.pass("writeBack");
          }
        });
  }

  private Plan planOver(Plan real) {
    return new Plan() {
      @Override
      public List<Datum> run(List<Datum> inputs, RunContext context) {
        trap.pass("run");
        return spoiler.apply(real.run(inputs, context));
      }

      @Override
      public boolean runsOnHost(Node node) {
        return trap.pass("runsOnHost", false);
      }

      @Override
      public long peakBytes() {
        return real.peakBytes();
      }
    };
  }
}
