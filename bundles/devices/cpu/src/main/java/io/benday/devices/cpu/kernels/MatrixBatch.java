package io.benday.devices.cpu.kernels;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Strided;
import io.benday.devices.cpu.product.Matrix;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;

/** Finds the matrices in an operand of rank 2 or more, wherever its strides put them. */
record MatrixBatch(Strided batch, int rowStride, int columnStride) {

  /** Takes an operand's layout, and the batch dimensions that it is broadcast to. */
  static MatrixBatch of(ElementMap layout, Shape batchShape) {
    Shape own = layout.shape();
    ElementMap all =
        Strided.broadcast(layout, batchShape.concat(own.slice(own.rank() - 2, own.rank())));
    // An axis of length 1 is an unbroken run, whatever its stride.
    int rowStride = own.dim(-2) == 1 ? 1 : (int) all.stride(-2);
    int columnStride = own.dim(-1) == 1 ? 1 : (int) all.stride(-1);
    return new MatrixBatch(Strided.ofBatch(all), rowStride, columnStride);
  }

  /** Returns whether either the rows or the columns of a layout's matrices are unbroken runs. */
  static boolean hasRuns(ElementMap layout) {
    return layout.shape().rank() >= 2 && (layout.stride(-1) == 1 || layout.stride(-2) == 1);
  }

  Matrix get(Span data, int index) {
    return new Matrix(data.plus(batch.offsetOf(index)), rowStride, columnStride);
  }
}
