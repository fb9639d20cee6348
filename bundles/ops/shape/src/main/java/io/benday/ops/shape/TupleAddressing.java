package io.benday.ops.shape;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;

/**
 * The indices' last axis holds tuples, each of which names a slice by its leading coordinates. The
 * first {@code batch_dims} axes are common to data and indices, and tuples leave them out.
 */
final class TupleAddressing implements Addressing {
  @Override
  public Shape namedShape(Operands operands) {
    Shape data = operands.shape(0);
    Shape indices = operands.integer(1).shape();
    long batchAxes = batchAxes(operands);
    if (batchAxes < 0
        || batchAxes >= indices.rank()
        || batchAxes + indices.dim(-1) > data.rank()
        || !data.slice(0, (int) batchAxes).isCompatibleWith(indices.slice(0, (int) batchAxes))) {
      throw operands.invalid(
          "indices of shape %s do not fit data of shape %s with %d batch axes"
              .formatted(indices, data, batchAxes));
    }
    return indices
        .slice(0, indices.rank() - 1)
        .concat(data.slice((int) (batchAxes + indices.dim(-1)), data.rank()));
  }

  @Override
  public void forEachRun(Invocation call, Gather.Run run) {
    Shape data = call.shape(0);
    Tensor indices = call.input(1);
    int batchAxes = (int) batchAxes(call);
    int tupleLength = (int) indices.shape().dim(-1);
    long tuples = indices.shape().size(0, indices.shape().rank() - 1);
    long tuplesPerBatch = indices.shape().size(batchAxes, indices.shape().rank() - 1);
    long length = data.size(batchAxes + tupleLength, data.rank());
    for (long tuple = 0; tuple < tuples; tuple++) {
      long slice = tuple / tuplesPerBatch;
      for (int k = 0; k < tupleLength; k++) {
        long dim = data.dim(batchAxes + k);
        slice = slice * dim + Arguments.position(indices, tuple * tupleLength + k, dim);
      }
      run.move(slice * length, tuple * length, length);
    }
  }

  static long batchAxes(Operands operands) {
    return operands.attributes().getInt("batch_dims", 0);
  }
}
