package io.benday.devices.cpu.conv;

import io.benday.devices.cpu.loops.Simd;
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
    void pack(Span weights, int from, int to, Span packed, float[] scratch);
  }

  /** Takes a run of channels whose weights lie in the scratch. */
  interface RunAction {
    void apply(int firstChannel, int channels);
  }

  /** About how many rows of a panel are turned at a time, so that they stay in the L1 cache. */
  private static final int RUN_ROWS = 80;

  /** The floats after a run that a packer may use as it likes. */
  private static final int SPARE = 32 * Panels.WIDTH;

  private final Optional<float[]> constant;
  private final Packer packer;
  private final int count;
  private final int floatsEach;
  private final int scratchAt;

  /** The form tells this arrangement from others of the same weights. */
  Filters(Setup setup, Object form, long size, int scratchAt, Packer packer) {
    int filters = (int) setup.shape(1).dim(0);
    int room = spareAt((int) setup.shape(1).size(2, setup.shape(1).rank())) + SPARE;
    setup.reserveTaskScratch(room);
    this.constant =
        setup.pack(
            1,
            form,
            size,
            (dense, packed) -> packer.pack(new Span(dense, 0), 0, filters, new Span(packed, 0), new float[room]));
    this.packer = packer;
    this.count = filters;
    this.floatsEach = (int) (setup.shape(1).size() / filters);
    this.scratchAt = scratchAt;
    setup.reserveScratch(scratchAt + (constant.isPresent() ? 0 : size));
  }

  /** Returns where the part of the scratch starts that {@link #eachRun} leaves alone. */
  static int spareAt(int taps) {
    return Math.max(RUN_ROWS, taps) * Panels.WIDTH;
  }

  /**
   * Transposes up to a panel's worth of filters into the scratch, some channels at a time: a row of
   * the panel for each channel and tap, with the filters along it.
   */
  static void eachRun(
      Span weights, int filters, int channels, int taps, float[] scratch, RunAction action) {
    int most = Math.max(1, RUN_ROWS / taps);
    for (int channel = 0; channel < channels; channel += most) {
      int run = Math.min(most, channels - channel);
      int from = weights.offset() + channel * taps;
      Simd.COPIES.transpose(
          weights.array(), from, channels * taps, scratch, 0, Panels.WIDTH, filters, run * taps);
      action.apply(channel, run);
    }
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
        (from, to, scratch) ->
            packer.pack(weights, from * Panels.WIDTH, Math.min(count, to * Panels.WIDTH), packed, scratch));
    return packed;
  }
}
