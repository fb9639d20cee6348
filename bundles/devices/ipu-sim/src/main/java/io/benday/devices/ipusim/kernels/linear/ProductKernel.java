package io.benday.devices.ipusim.kernels.linear;

import io.benday.error.InvalidInputException;
import io.benday.op.Operands;
import io.benday.plugin.Option;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.ProductOptions;
import java.util.List;

/** A kernel whose first two inputs are multiplied by a plan, and are best laid out for it. */
abstract class ProductKernel implements TileKernel {
  private static final String HINT = "__available_memory";

  private static final Option<Double> AVAILABLE_MEMORY =
      Option.of(
          "availableMemoryProportion",
          ProductOptions.DEFAULT.availableMemory(),
          "a share of a tile's memory, above 0 and at most 1",
          text -> {
            double share = Double.parseDouble(text);
            if (!(share > 0 && share <= 1)) {
              throw new IllegalArgumentException(text);
            }
            return share;
          });

  @Override
  public List<Option<?>> options() {
    return List.of(AVAILABLE_MEMORY);
  }

  @Override
  public boolean createsInput(Operands operands, int input) {
    return input < 2;
  }

  /** A node's hint wins over the session's option. */
  static ProductOptions optionsOf(Site site) {
    if (!site.attributes().has(HINT)) {
      return ProductOptions.DEFAULT.withAvailableMemory(site.options().get(AVAILABLE_MEMORY));
    }
    try {
      return ProductOptions.DEFAULT.withAvailableMemory(site.attributes().getFloat(HINT));
    } catch (InvalidInputException e) {
      throw site.invalid("attribute '" + HINT + "' is out of range: " + e.getMessage());
    }
  }
}
