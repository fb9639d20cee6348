package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.Reductions;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** ArgMax and ArgMin. */
@Component(service = TileKernel.class)
public final class ArgExtremumKernel implements TileKernel {
  @Override
  public Set<OpId> ops() {
    return Nodes.onnx("ArgMax", "ArgMin");
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    TileTensor x = growth.input(0);
    int axis = x.shape().axis(growth.attributes().getInt("axis", 0));
    boolean last = growth.attributes().getFlag("select_last_index", false);
    return new ReductionSteps(growth)
        .outputs(
            Nodes.opOf(growth).equals("ArgMax")
                ? Reductions.argMax(growth.graph(), x, axis, last, growth.program(), growth.name())
                : Reductions.argMin(
                    growth.graph(), x, axis, last, growth.program(), growth.name()));
  }
}
