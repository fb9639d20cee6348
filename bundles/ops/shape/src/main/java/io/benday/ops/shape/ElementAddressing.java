package io.benday.ops.shape;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.PrimitiveIterator;

/** Each index names one element: the one at the index's own coordinates, but for {@code axis}. */
final class ElementAddressing implements Addressing {
  @Override
  public Shape namedShape(Operands operands) {
    Shape data = operands.shape(0);
    Shape indices = operands.integer(1).shape();
    if (!data.isRanked()) {
      return indices;
    }
    Shape named = Dims.orRank(indices, data.rank());
    int axis = Arguments.axis(operands, data);
    boolean fits = named.rank() == data.rank();
    for (int other = 0; fits && other < data.rank(); other++) {
      long dim = data.dimOrUnknown(other);
      fits = other == axis || dim == Shape.UNKNOWN || named.dimOrUnknown(other) <= dim;
    }
    if (!fits) {
      throw operands.invalid("indices of shape " + indices + " do not fit data of shape " + data);
    }
    return named;
  }

  @Override
  public void forEachRun(Invocation call, Gather.Run run) {
    Shape data = call.shape(0);
    Tensor indices = call.input(1);
    int axis = Arguments.axis(call, data);
    long dim = data.dim(axis);
    long[] strides = data.strides();
    long stride = strides[axis];
    strides[axis] = 0;
    PrimitiveIterator.OfLong lines = ElementMap.of(indices.shape(), 0, strides).indices();
    for (long i = 0; i < indices.size(); i++) {
      run.move(lines.nextLong() + Arguments.position(indices, i, dim) * stride, i, 1);
    }
  }
}
