package io.benday.devices.ipusim.kernels.linear;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.ConvParams;
import io.benday.tile.ops.Convolutions;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Lowers the gradient of Conv's weights. */
@Component(service = TileKernel.class)
public final class ConvWeightGradKernel extends ProductKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(OpId.benday("ConvWeightGrad"));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    Shape weights = growth.node().output(0).shape();
    return List.of(
        Convolutions.weightGradient(
            growth.graph(),
            growth.input(0),
            growth.input(1),
            new ConvParams(growth.dataType(0), growth.shape(1), weights, growth.attributes()),
            optionsOf(growth),
            growth.program(),
            growth.name()));
  }

  /** The input is laid out for the forward pass, and the gradient is always computed. */
  @Override
  public boolean createsInput(Operands operands, int input) {
    return false;
  }
}
