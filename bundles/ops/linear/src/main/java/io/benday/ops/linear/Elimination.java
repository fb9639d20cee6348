package io.benday.ops.linear;

import io.benday.tensor.Tensor;
import java.util.Arrays;

/** Gaussian elimination of one square matrix, in double and with partial pivoting. */
final class Elimination {
  private final int order;

  /** The upper triangle that is left, and beside it what the same steps made of any identity. */
  private final double[][] rows;

  private final Runnable cancellationCheck;
  private double determinant = 1;

  private Elimination(double[][] rows, Runnable cancellationCheck) {
    this.order = rows.length;
    this.rows = rows;
    this.cancellationCheck = cancellationCheck;
    for (int column = 0; column < order; column++) {
      cancellationCheck.run();
      clearBelow(column);
    }
  }

  /** Reads one matrix out of a stack of them. */
  static double[][] matrixOf(Tensor stack, long index) {
    int order = Math.toIntExact(stack.shape().dim(-1));
    double[][] matrix = new double[order][order];
    for (int row = 0; row < order; row++) {
      long start = (index * order + row) * order;
      Arrays.setAll(matrix[row], column -> stack.getDouble(start + column));
    }
    return matrix;
  }

  /** Returns the determinant, and overwrites the matrix. */
  static double determinant(double[][] matrix, Runnable cancellationCheck) {
    return new Elimination(matrix, cancellationCheck).determinant;
  }

  /** Returns the determinant's slope in each element. */
  static double[][] cofactors(double[][] matrix, Runnable cancellationCheck) {
    int order = matrix.length;
    double[][] augmented = new double[order][];
    for (int row = 0; row < order; row++) {
      augmented[row] = Arrays.copyOf(matrix[row], 2 * order);
      augmented[row][order + row] = 1;
    }
    Elimination elimination = new Elimination(augmented, cancellationCheck);
    return elimination.determinant == 0
        ? cofactorsOfSingular(matrix, cancellationCheck)
        : elimination.cofactorsByInverse();
  }

  private void clearBelow(int column) {
    int largest = column;
    for (int row = column + 1; row < order; row++) {
      // This order puts NaN first, so that it reaches the result.
      if (Double.compare(Math.abs(rows[row][column]), Math.abs(rows[largest][column])) > 0) {
        largest = row;
      }
    }
    double[] pivot = rows[largest];
    rows[largest] = rows[column];
    rows[column] = pivot;
    determinant *= largest == column ? pivot[column] : -pivot[column];
    for (int row = column + 1; row < order && pivot[column] != 0; row++) {
      double factor = rows[row][column] / pivot[column];
      for (int at = column + 1; at < pivot.length; at++) {
        rows[row][at] -= factor * pivot[at];
      }
    }
  }

  /** Each row of cofactors is the determinant times a column of the inverse. */
  private double[][] cofactorsByInverse() {
    double[][] cofactors = new double[order][order];
    for (int column = 0; column < order; column++) {
      cancellationCheck.run();
      double[] solved = cofactors[column];
      for (int row = order - 1; row >= 0; row--) {
        double rest = determinant * rows[row][order + column];
        for (int known = row + 1; known < order; known++) {
          rest -= rows[row][known] * solved[known];
        }
        solved[row] = rest / rows[row][row];
      }
    }
    return cofactors;
  }

  /** With no inverse, each cofactor is the determinant with a unit vector in the element's row. */
  private static double[][] cofactorsOfSingular(double[][] matrix, Runnable cancellationCheck) {
    double[][] cofactors = new double[matrix.length][matrix.length];
    for (int row = 0; row < matrix.length; row++) {
      for (int column = 0; column < matrix.length; column++) {
        double[][] changed = Arrays.stream(matrix).map(double[]::clone).toArray(double[][]::new);
        Arrays.fill(changed[row], 0);
        changed[row][column] = 1;
        cofactors[row][column] = determinant(changed, cancellationCheck);
      }
    }
    return cofactors;
  }
}
