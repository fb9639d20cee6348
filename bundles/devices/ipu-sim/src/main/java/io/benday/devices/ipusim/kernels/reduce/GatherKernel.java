package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The gathers. Their data is laid out as a table, which then never moves. */
@Component(service = TileKernel.class)
public final class GatherKernel implements TileKernel {
  @Override
  public Set<OpId> ops() {
    return Nodes.onnx("Gather", "GatherElements", "GatherND");
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    ReductionSteps steps = new ReductionSteps(growth);
    return steps.outputs(
        Indexing.of(growth, growth.shape(0)).gather(steps, growth.input(0), growth.input(1)));
  }

  @Override
  public boolean createsInput(Operands operands, int input) {
    return input == 0;
  }

  @Override
  public TileTensor createInput(Site site, int input) {
    return Indexing.of(site, site.shape(0)).create(site.graph(), site.tensor(0), site.name());
  }

  /** A table is often a model's largest tensor, and moving it would need room for a second one. */
  @Override
  public double creatorPriority() {
    return Double.MAX_VALUE;
  }
}
