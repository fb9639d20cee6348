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
                    "a smaller batch, and in training accumulationFactor to make up for it",
                    "recomputation (autoRecomputation=Standard)",
                    "off-chip tensors (weightTensorLocationSettings=OffChip,"
                        + " optimizerStateTensorLocationSettings=OffChip)",
                    "or a float16 model")));
  }
}
