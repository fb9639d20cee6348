package io.benday.devices.cpu.plan;

import io.benday.cpu.Span;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import org.jspecify.annotations.Nullable;

/**
 * Where a value is found during a run.
 *
 * @param view which of the storage's floats it is made of; null if it is the storage's whole datum
 */
record Place(Storage storage, @Nullable ElementMap view) {

  boolean isDense() {
    return view == null || view.isContiguous();
  }

  /** Returns where the value's first element lies. */
  Span floats(Run run) {
    Span whole = storage.floats(run);
    return view == null ? whole : whole.plus((int) view.offset());
  }

  /** Returns the value, which must be dense, without copying it. */
  Datum datum(Run run) {
    Datum whole = storage.datum(run);
    if (view == null) {
      return whole;
    }
    TensorType type = new TensorType(DataType.FLOAT32, view.shape());
    return Tensor.wrap(
        type, ((Tensor) whole).bytes().asSlice(view.offset() * Float.BYTES, type.byteSize()));
  }
}
