package io.benday.cpu;

import io.benday.device.DeviceKernel;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A fast way to run some ops on the {@code cpu} device. It is a service of its own: the device
 * takes the highest-ranked kernel that accepts a node, and else the op's plain kernel.
 *
 * <p>A kernel is offered only nodes whose shapes are all known, whose tensors are not empty and fit
 * a Java array, and whose outputs are {@code float32}.
 */
@ConsumerType
public interface CpuKernel extends DeviceKernel {
  /** Returns whether it can run this node. */
  default boolean accepts(Operands operands) {
    return true;
  }

  /**
   * Returns whether it can read an input where a view has left it. If not, the device copies the
   * elements into row-major order first.
   */
  default boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return false;
  }

  /**
   * Returns whether an output may be written over a dense input of its own shape. The device does
   * so only where the node is marked in place, for which its op must be capable of that.
   */
  default boolean mayOverwrite(Operands operands, int input, int output) {
    return false;
  }

  /** Does all that can be done before the data is there, such as packing weights. */
  Routine prepare(Setup setup);
}
