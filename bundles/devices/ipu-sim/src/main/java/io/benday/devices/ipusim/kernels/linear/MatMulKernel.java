package io.benday.devices.ipusim.kernels.linear;

import io.benday.ir.OpId;
import io.benday.tensor.TensorType;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.MatMuls;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Lowers MatMul. */
@Component(service = TileKernel.class)
public final class MatMulKernel extends ProductKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(OpId.onnx("MatMul"));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    return List.of(
        MatMuls.multiply(
            growth.graph(),
            growth.input(0),
            growth.input(1),
            optionsOf(growth),
            growth.program(),
            growth.name()));
  }

  @Override
  public TileTensor createInput(Site site, int input) {
    TensorType left = site.tensor(0);
    TensorType right = site.tensor(1);
    return input == 0
        ? MatMuls.createLeft(site.graph(), left, right, optionsOf(site), site.name())
        : MatMuls.createRight(site.graph(), left, right, optionsOf(site), site.name());
  }
}
