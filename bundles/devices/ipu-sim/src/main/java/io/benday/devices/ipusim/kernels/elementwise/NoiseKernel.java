package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.ir.OpId;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.Noise;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The draws of dropout and the random ops: the same numbers as on other devices. */
@Component(service = TileKernel.class)
public final class NoiseKernel implements TileKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(OpId.benday("UniformNoise"));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    return List.of(
        Noise.uniform(
            growth.graph(),
            growth.input(0),
            growth.node().output(0).shape(),
            growth.attributes().getInt("first", 0),
            growth.program(),
            growth.name()));
  }
}
