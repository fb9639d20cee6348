package io.benday.ops.control;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scan output as it grows: the trips' slices, one after another in a tensor that doubles. */
final class SliceStack {
  private final int number;
  private @Nullable Tensor rows;
  private long count;

  SliceStack(int number) {
    this.number = number;
  }

  /** Returns a scan output of no trips. What inference leaves open is as declared, or else 0. */
  static Tensor empty(ValueType inferred, Graph.Output output) {
    ValueType best =
        inferred.isStatic()
                || !inferred.isCompatibleWith(output.declaredType())
                || !isRanked(output.declaredType())
            ? inferred
            : output.declaredType();
    if (!((best instanceof TensorType ? best : output.declaredType())
        instanceof TensorType slice)) {
      throw new InvalidModelException(
          "it makes no trip, and the type of the scan output '"
              + output.name()
              + "' is not declared");
    }
    long[] dims = isRanked(slice) ? slice.shape().dimsOrUnknown() : new long[0];
    for (int axis = 0; axis < dims.length; axis++) {
      long known =
          inferred instanceof TensorType type && isRanked(type)
              ? type.shape().dimOrUnknown(axis)
              : 0;
      dims[axis] = Math.max(0, Math.max(known, dims[axis]));
    }
    return Tensor.zeros(slice.withShape(Shape.of(0).concat(Shape.of(dims))));
  }

  private static boolean isRanked(ValueType type) {
    return type instanceof TensorType tensor && tensor.shape().isRanked();
  }

  void add(Datum datum) {
    if (!(datum instanceof Tensor slice)) {
      throw new InvalidModelException(
          "scan output " + number + " must be a tensor, but is " + datum.type());
    }
    Tensor held =
        rows != null
            ? rows
            : Tensor.zeros(slice.type().withShape(Shape.of(1).concat(slice.shape())));
    TensorType first = held.type().withShape(held.shape().slice(1, held.shape().rank()));
    if (!slice.type().equals(first)) {
      throw new InvalidModelException(
          "scan output %d is %s in trip %d, but was %s before"
              .formatted(number, slice.type(), count, first));
    }
    if (count == held.shape().dim(0)) {
      Tensor larger = Tensor.zeros(held.type().withShape(held.shape().withDim(0, 2 * count)));
      larger.copyFrom(0, held, 0, held.size());
      held = larger;
    }
    held.copyFrom(count++ * slice.size(), slice, 0, slice.size());
    rows = held;
  }

  /** Returns the slices so far, of which there must be one at least. */
  Tensor toTensor() {
    return Objects.requireNonNull(rows).rows(0, count);
  }
}
