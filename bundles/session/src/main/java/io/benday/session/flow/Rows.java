package io.benday.session.flow;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes tensors apart and joins them along their first axis. */
final class Rows {
  static final long NONE = -1;

  private Rows() {}

  /** Returns the first dimension, or {@link #NONE}. */
  static long of(@Nullable Datum datum) {
    return datum instanceof Tensor tensor && tensor.shape().rank() > 0
        ? tensor.shape().dim(0)
        : NONE;
  }

  static Shape rowShape(Tensor tensor) {
    return tensor.shape().slice(1, tensor.shape().rank());
  }

  /** Joins parts under a new first axis, or returns the only one. */
  static Datum stack(String name, List<Datum> parts) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    List<Tensor> tensors = parts.stream().map(part -> alike(name, parts.getFirst(), part)).toList();
    return join(tensors, Shape.of(parts.size()).concat(tensors.getFirst().shape()));
  }

  static Tensor join(List<Tensor> parts, Shape shape) {
    Tensor whole = Tensor.zeros(parts.getFirst().type().withShape(shape));
    long filled = 0;
    for (Tensor part : parts) {
      whole.copyFrom(filled, part, 0, part.size());
      filled += part.size();
    }
    return whole;
  }

  /** Returns a later value of an output, which must be a tensor of the first one's type. */
  static Tensor alike(String name, Datum first, Datum later) {
    if (later instanceof Tensor tensor && later.type().equals(first.type())) {
      return tensor;
    }
    throw new InvalidInputException(
        ("'%s' is %s in one run of the step and %s in another, and only tensors of one shape can be"
                + " gathered; feed batches that split evenly or, without replicas, anchor it as FINAL")
            .formatted(name, first.type(), later.type()));
  }
}
