package io.benday.devices.ipusim;

import io.benday.device.Backend;
import io.benday.device.Plan;
import io.benday.devices.ipusim.lowering.Form;
import io.benday.devices.ipusim.lowering.Forms;
import io.benday.devices.ipusim.lowering.GraphLowering;
import io.benday.devices.ipusim.plan.TilePlan;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.plugin.Options;
import io.benday.tile.Target;
import java.util.List;

/** Each plan has a tile graph of its own, so the plans of a session share nothing but settings. */
record IpuSimBackend(Forms forms, Options options, Target target) implements Backend {
  @Override
  public boolean hasKernel(Node node) {
    return !(forms.of(node) instanceof Form.OnHost);
  }

  @Override
  public Plan lower(Graph graph, List<Node> schedule) {
    return new TilePlan(new GraphLowering(forms, options, target, graph, schedule).plain());
  }

  @Override
  public Plan lowerPipeline(Graph graph, List<Node> schedule) {
    return GraphLowering.canPipeline(graph)
        ? new TilePlan(new GraphLowering(forms, options, target, graph, schedule).pipelined())
        : Backend.super.lowerPipeline(graph, schedule);
  }
}
