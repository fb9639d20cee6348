package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.Target;
import io.benday.tensor.Shape;

/** One way of convolving, prepared for one node. */
interface Convolution {
  /** Convolves channels-last images with the node's weights, which are its input 1. */
  void run(Frame frame, Span images, Target result);

  /**
   * Picks the method that suits the shapes.
   *
   * @param scratchInUse the floats at the start of the frame's scratch that the caller keeps
   */
  static Convolution choose(Setup setup, Shape images, int scratchInUse) {
    Shape w = setup.shape(1);
    Geometry geometry = Geometry.of(setup.attributes(), images, w.slice(2, w.rank()).dims());
    int groups = (int) setup.attributes().getInt("group", 1);
    int filters = (int) w.dim(0);
    if (groups > 1
        && groups == filters
        && groups == geometry.channels()
        && !setup.has(CpuOps.RESIDUAL)) {
      return new DepthwiseConvolution(setup, geometry, scratchInUse);
    }
    if (groups == 1
        && WinogradConvolution.suits(geometry, filters, setup.findKnown(1).isPresent())) {
      return new WinogradConvolution(setup, geometry, scratchInUse);
    }
    return new ProductConvolution(setup, geometry, groups, scratchInUse);
  }
}
