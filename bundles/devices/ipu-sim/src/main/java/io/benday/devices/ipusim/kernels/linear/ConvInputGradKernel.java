package io.benday.devices.ipusim.kernels.linear;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.ConvParams;
import io.benday.tile.ops.Convolutions;
import io.benday.tile.ops.ProductOptions;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Lowers the gradient of Conv's input, and so ConvTranspose, which decomposes into it. */
@Component(service = TileKernel.class)
public final class ConvInputGradKernel extends ProductKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(OpId.benday("ConvInputGrad"));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    return List.of(
        Convolutions.inputGradient(
            growth.graph(),
            growth.input(0),
            growth.input(1),
            paramsOf(growth),
            optionsOf(growth),
            growth.program(),
            growth.name()));
  }

  @Override
  public TileTensor createInput(Site site, int input) {
    ConvParams params = paramsOf(site);
    ProductOptions options = optionsOf(site);
    return input == 0
        ? Convolutions.createOutputGradient(site.graph(), params, options, site.name())
        : Convolutions.createInputGradientWeights(site.graph(), params, options, site.name());
  }

  private static ConvParams paramsOf(Operands operands) {
    Shape input = operands.node().output(0).shape();
    return new ConvParams(operands.dataType(0), input, operands.shape(1), operands.attributes());
  }
}
