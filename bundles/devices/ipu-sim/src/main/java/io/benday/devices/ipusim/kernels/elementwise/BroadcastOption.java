package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.plugin.Option;
import io.benday.tile.lowering.Layout;
import io.benday.tile.ops.ElementWise;

/** The session option that every kernel with binary element-wise steps obeys. */
public final class BroadcastOption {
  static final Option<Boolean> OPTIMISES = Option.flag("enableVectorBroadcastOptimisations", true);

  private BroadcastOption() {}

  public static ElementWise.Options of(Layout layout) {
    return new ElementWise.Options(layout.options().get(OPTIMISES));
  }
}
