package io.benday.devices.ipusim.lowering;

import io.benday.error.UnsupportedModelException;
import io.benday.tile.Executable;

/** Words the error for a model that needs more memory than some tile has. */
final class Overflow {
  private Overflow() {}

  static UnsupportedModelException error(Executable executable) {
    return new UnsupportedModelException(
        "the model does not fit on %s: %s. Try %s"
            .formatted(
                executable.target(),
                executable.overflow().orElseThrow(),
                String.join(
                    "; ",
                    "more tiles (--tiles), or more IPUs (--ipus with virtualGraphMode=Auto)",
                    "a smaller batch",
                    "a float16 model",
                    "off-chip weights (weightTensorLocationSettings=OffChip), each of which takes"
                        + " twice its size while it loads",
                    "or, in training, micro-batches (--accumulate, accumulationFactor),"
                        + " recomputation (autoRecomputation=Standard) or off-chip state"
                        + " (optimizerStateTensorLocationSettings=OffChip)")));
  }
}
