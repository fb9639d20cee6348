package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.plugin.Option;
import io.benday.tile.lowering.Site;
import io.benday.tile.ops.ElementwiseOptions;

/** The session option that every kernel with binary element-wise steps obeys. */
public final class BroadcastOption {
  static final Option<Boolean> OPTIMISES = Option.flag("enableVectorBroadcastOptimisations", true);

  private BroadcastOption() {}

  public static ElementwiseOptions of(Site site) {
    return ElementwiseOptions.DEFAULT.withVectorBroadcasts(site.options().get(OPTIMISES));
  }
}
