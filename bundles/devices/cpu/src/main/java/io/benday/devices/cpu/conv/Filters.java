package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.product.Panels;
import java.util.Optional;

/**
 * A convolution's weights in the order that its method reads them. Constants are rearranged once;
 * variables, and constants beyond the session's budget, into scratch at each run.
 */
final class Filters {
  /** Rearranges filters {@code [from, to)}. */
  interface Packer {
    void pack(Span weights, int from, int to, Span packed);
  }

  private final Optional<float[]> constant;
  private final Packer packer;
  private final int count;
  private final int floatsEach;
  private final int scratchAt;

  /** The form tells this arrangement from others of the same weights. */
  Filters(Setup setup, Object form, long size, int scratchAt, Packer packer) {
    int filters = (int) setup.shape(1).dim(0);
    this.constant =
        setup.pack(
            1,
            form,
            size,
            (dense, packed) -> packer.pack(new Span(dense, 0), 0, filters, new Span(packed, 0)));
    this.packer = packer;
    this.count = filters;
    this.floatsEach = (int) (setup.shape(1).size() / filters);
    this.scratchAt = scratchAt;
    setup.reserveScratch(scratchAt + (constant.isPresent() ? 0 : size));
  }

  Span get(Frame frame) {
    if (constant.isPresent()) {
      return new Span(constant.get(), 0);
    }
    Span weights = frame.input(1);
    Span packed = frame.scratch().plus(scratchAt);
    // Neighbouring filters share cache lines once packed, so a task takes whole panels.
    Chunks.run(
        frame,
        Math.ceilDiv(count, Panels.WIDTH),
        (long) Panels.WIDTH * floatsEach,
        (from, to, _) ->
            packer.pack(weights, from * Panels.WIDTH, Math.min(count, to * Panels.WIDTH), packed));
    return packed;
  }
}
