package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import java.util.Optional;

/**
 * A convolution's weights in the order that its method reads them. Constants are rearranged once;
 * variables, and constants beyond the session's budget, into scratch at each run.
 */
final class Filters {
  /** Rearranges one piece of the weights. */
  interface Packer {
    void pack(Span weights, int piece, Span packed, float[] scratch);
  }

  /**
   * How the weights are packed.
   *
   * @param form tells this arrangement from others of the same weights
   * @param size the floats that it takes
   * @param taskScratch the floats that the packer needs
   */
  record Packing(Object form, long size, int pieces, int taskScratch) {}

  private final Optional<Span> constant;
  private final Packer packer;
  private final int pieces;
  private final long pieceSize;
  private final int scratchAt;

  Filters(Setup setup, Packing packing, int scratchAt, Packer packer) {
    this.constant =
        setup.pack(
            1,
            packing.form,
            packing.size,
            (dense, packed) -> {
              float[] scratch = new float[packing.taskScratch];
              for (int piece = 0; piece < packing.pieces; piece++) {
                packer.pack(dense, piece, packed, scratch);
              }
            });
    this.packer = packer;
    this.pieces = packing.pieces;
    this.pieceSize = Math.ceilDiv(2 * setup.shape(1).size(), pieces);
    this.scratchAt = scratchAt;
    setup.reserveTaskScratch(packing.taskScratch);
    setup.reserveScratch(scratchAt + (constant.isPresent() ? 0 : packing.size));
  }

  Span get(Frame frame) {
    return get(frame, 0, pieces);
  }

  /** Returns the packed weights, of which at least pieces {@code [from, to)} are there. */
  Span get(Frame frame, int from, int to) {
    if (constant.isPresent()) {
      return constant.get();
    }
    Span weights = frame.input(1);
    Span packed = frame.scratch().plus(scratchAt);
    Chunks.run(
        frame,
        to - from,
        pieceSize,
        (first, end, scratch) -> {
          for (int piece = from + first; piece < from + end; piece++) {
            packer.pack(weights, piece, packed, scratch);
          }
        });
    return packed;
  }
}
