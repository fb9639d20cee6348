package io.benday.tile.lowering;

import io.benday.device.DeviceKernel;
import io.benday.op.Operands;
import io.benday.tile.TileTensor;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The tile form of some ops. It is a service of its own: {@code ipu-sim} takes the highest-ranked
 * kernel that accepts a node, and else decomposes the op or runs it on the host.
 *
 * <p>A kernel is offered only nodes whose operands and results are tensors of known shape, and not
 * of strings.
 */
@ConsumerType
public interface TileKernel extends DeviceKernel {
  /** Returns whether it can lower this node. By default, it takes every node of its ops. */
  default boolean accepts(Operands operands) {
    return true;
  }

  /**
   * Adds the node's steps, and returns a tensor for each output. One may be a view of an input. No
   * input is written, unless {@link Growth#mayOverwrite} allows it.
   */
  List<TileTensor> grow(Growth growth);

  /** Returns whether it prefers a layout for an input, which {@link #createInput} then gives. */
  default boolean createsInput(Operands operands, int input) {
    return false;
  }

  /** Returns a new mapped variable of the input's type, laid out as this kernel would like it. */
  default TileTensor createInput(Site site, int input) {
    throw new UnsupportedOperationException(name() + " has no layout for input " + input);
  }

  /** Of several kernels that would lay one tensor out, the highest priority wins. */
  default double creatorPriority() {
    return 0;
  }

  /**
   * Returns whether a good layout for the first output is also one for an input of the same shape.
   * The device knows this of views, assemblies and element-wise ops without asking.
   */
  default boolean unwinds(Operands operands, int input) {
    return false;
  }
}
