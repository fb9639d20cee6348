package io.benday.ops.linear;

import io.benday.op.Invocation;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.PrimitiveIterator;

/** The arithmetic of MatMul and Gemm. Floats add up in double; integers are exact, and wrap. */
final class MatrixProduct {
  private final int rows;
  private final int inner;
  private final int columns;

  private MatrixProduct(Shape left, Shape right) {
    rows = Math.toIntExact(left.dim(-2));
    inner = Math.toIntExact(left.dim(-1));
    columns = Math.toIntExact(right.dim(-1));
  }

  /** Returns the product of two stacks of matrices, as float64 or int64. */
  static Tensor of(Tensor left, Tensor right, Invocation call) {
    Shape batch = batchOf(left.shape()).broadcast(batchOf(right.shape()));
    Shape shape = batch.concat(Shape.of(left.shape().dim(-2), right.shape().dim(-1)));
    MatrixProduct product = new MatrixProduct(left.shape(), right.shape());
    // Asking for the output first refuses one that is too large, and says what it would need.
    int size = Math.toIntExact(call.output(0).size());
    if (left.dataType().isFloating()) {
      double[] result = new double[size];
      RowUpdate update = product.updating(left.toDoubleArray(), right.toDoubleArray(), result);
      product.forEachRow(left.shape(), right.shape(), batch, call, update);
      return Tensor.of(result).reshape(shape);
    }
    long[] result = new long[size];
    RowUpdate update = product.updating(left.toLongArray(), right.toLongArray(), result);
    product.forEachRow(left.shape(), right.shape(), batch, call, update);
    return Tensor.of(result).reshape(shape);
  }

  /** Returns the dimensions before the last two. */
  static Shape batchOf(Shape matrices) {
    return matrices.slice(0, Math.max(0, matrices.rank() - 2));
  }

  /** Adds one element of the left side times one row of the right side to a row of the result. */
  private interface RowUpdate {
    void apply(int leftElement, int rightRow, int resultRow);
  }

  private RowUpdate updating(double[] left, double[] right, double[] result) {
    return (leftElement, rightRow, resultRow) -> {
      double factor = left[leftElement];
      for (int column = 0; column < columns; column++) {
        result[resultRow + column] += factor * right[rightRow + column];
      }
    };
  }

  private RowUpdate updating(long[] left, long[] right, long[] result) {
    return (leftElement, rightRow, resultRow) -> {
      long factor = left[leftElement];
      for (int column = 0; column < columns; column++) {
        result[resultRow + column] += factor * right[rightRow + column];
      }
    };
  }

  private void forEachRow(Shape left, Shape right, Shape batch, Invocation call, RowUpdate update) {
    PrimitiveIterator.OfLong lefts = ElementMap.broadcast(batchOf(left), batch).indices();
    PrimitiveIterator.OfLong rights = ElementMap.broadcast(batchOf(right), batch).indices();
    for (int resultRow = 0; lefts.hasNext(); ) {
      int leftMatrix = (int) lefts.nextLong() * rows * inner;
      int rightMatrix = (int) rights.nextLong() * inner * columns;
      for (int row = 0; row < rows; row++, resultRow += columns) {
        call.checkCancelled();
        for (int k = 0; k < inner; k++) {
          update.apply(leftMatrix + row * inner + k, rightMatrix + k * columns, resultRow);
        }
      }
    }
  }
}
