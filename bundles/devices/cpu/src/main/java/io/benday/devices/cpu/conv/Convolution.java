package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.Target;
import io.benday.tensor.Shape;
import java.util.Optional;

/** One way of convolving, prepared for one node. */
interface Convolution {
  /** Convolves channels-last images with the node's weights, which are its input 1. */
  void run(Frame frame, Span images, Target result);

  /**
   * Picks the method that suits the shapes.
   *
   * @param scratchInUse the floats at the start of the frame's scratch that the caller keeps
   */
  static Convolution choose(
      Setup setup, Geometry geometry, Bank bank, boolean residual, int scratchInUse) {
    if (bank.isDepthwise() && !residual) {
      return new DepthwiseConvolution(setup, geometry, bank, scratchInUse);
    }
    Optional<Winograd> winograd =
        setup.attributes().getFlag(CpuOps.EXACT, false)
            ? Optional.empty()
            : Winograd.cheapest(geometry, bank, setup.findKnown(1).isPresent());
    return winograd.isPresent()
        ? new WinogradConvolution(setup, winograd.get(), geometry, bank, scratchInUse)
        : new ProductConvolution(setup, geometry, bank, scratchInUse);
  }

  /** The same for a node of a forward convolution, whose images have that shape. */
  static Convolution choose(Setup setup, Shape images, int scratchInUse) {
    Geometry geometry = Geometry.ofConvolution(setup.attributes(), images, setup.shape(1));
    Bank bank = Bank.of(setup.attributes(), setup.shape(1));
    return choose(setup, geometry, bank, setup.has(CpuOps.RESIDUAL), scratchInUse);
  }
}
