package io.benday.devices.ipusim.layout;

import io.benday.internal.plugin.Blame;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.tile.lowering.TileKernel;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ops and tile kernels that a plan is lowered with. */
public interface Kernels {
  OpCatalog ops();

  /** Returns the kernel that lowers a node, if one does. */
  Optional<TileKernel> kernelFor(Node node);

  /** Calls into a kernel, so that an error names the node, and the bundle if it is at fault. */
  default <T> T blaming(TileKernel kernel, @Nullable Node node, Supplier<T> call) {
    return new Blame(ops().registry(), "kernel", kernel).call(node, call);
  }
}
