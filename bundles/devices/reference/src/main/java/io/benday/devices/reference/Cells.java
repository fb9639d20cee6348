package io.benday.devices.reference;

import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Optional;

/** Where each element of a value lies in {@link Buffer}s, and since when. */
sealed interface Cells permits StridedCells, ListedCells {
  /** Returns cells that are all of a new buffer. */
  static Cells of(Tensor data, boolean isPadding) {
    return new StridedCells(new Buffer(data, isPadding), ElementMap.dense(data.shape()), 0);
  }

  /** Returns the same cells, one by one. */
  ListedCells listed();

  /** Returns the cells that a view's map picks. */
  Cells view(ElementMap map);

  /** Returns a write that has changed one of the cells since they held the value. */
  Optional<Buffer.Write> spoiler();

  /** Returns what the cells hold now. */
  Tensor read(TensorType type);

  /**
   * Writes over the cells, and returns them as the holders of the new value. If one occurs twice or
   * is padding, they cannot hold it, and it keeps memory of its own.
   */
  Cells overwrite(Tensor data, Buffer.Write write);
}
