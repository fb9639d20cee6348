package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.plugin.Option;
import io.benday.tile.lowering.Layout;
import io.benday.tile.ops.ElementwiseOps;

/** The session option that every kernel with binary element-wise steps obeys. */
public final class BroadcastOption {
  static final Option<Boolean> OPTIMISES = Option.flag("enableVectorBroadcastOptimisations", true);

  private BroadcastOption() {}

  public static ElementwiseOps.Options of(Layout layout) {
    return new ElementwiseOps.Options(layout.options().get(OPTIMISES));
  }
}
