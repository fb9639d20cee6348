package io.benday.devices.ipusim.kernels.linear;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.ConvParams;
import io.benday.tile.ops.Convolutions;
import io.benday.tile.ops.ProductOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Lowers Conv. */
@Component(service = TileKernel.class)
public final class ConvKernel extends ProductKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(OpId.onnx("Conv"));
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    ProductOptions options = optionsOf(growth);
    TileTensor y =
        Convolutions.convolve(
            growth.graph(),
            growth.input(0),
            growth.input(1),
            paramsOf(growth),
            growth.has(2) ? options.withUnroundedResult() : options,
            growth.program(),
            growth.name());
    Epilogue steps = new Epilogue(growth);
    if (growth.has(2)) {
      long[] perChannel = new long[y.rank() - 1];
      Arrays.setAll(perChannel, axis -> axis == 0 ? y.dim(1) : 1);
      steps.add(y, growth.input(2).reshape(perChannel));
    }
    return List.of(steps.cast(y, growth.dataType(0)));
  }

  @Override
  public TileTensor createInput(Site site, int input) {
    ConvParams params = paramsOf(site);
    return input == 0
        ? Convolutions.createInput(site.graph(), params, optionsOf(site), site.name())
        : Convolutions.createWeights(site.graph(), params, optionsOf(site), site.name());
  }

  private static ConvParams paramsOf(Operands operands) {
    return new ConvParams(
        operands.dataType(0), operands.shape(0), operands.shape(1), operands.attributes());
  }
}
