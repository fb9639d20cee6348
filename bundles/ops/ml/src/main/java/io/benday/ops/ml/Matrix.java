package io.benday.ops.ml;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;

/** Numbers in rows of equal length. */
final class Matrix {
  private final double[] values;
  private final int rows;
  private final int columns;

  Matrix(double[] values, int rows) {
    this.values = values;
    this.rows = rows;
    this.columns = rows == 0 ? 0 : values.length / rows;
  }

  static Matrix of(Attributes attributes, String name, long rows) {
    double[] values = Lists.numbers(attributes, name);
    if (rows < 1 || values.length == 0 || values.length % rows != 0) {
      throw new InvalidModelException(
          "attribute '%s' has %d values, which do not make %d equal rows"
              .formatted(name, values.length, rows));
    }
    return new Matrix(values, (int) rows);
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  double get(int row, int column) {
    return values[row * columns + column];
  }

  double dot(int row, double[] vector) {
    return dot(row, vector, 0, columns);
  }

  /** Takes only the columns {@code [from, to)} of both. */
  double dot(int row, double[] vector, int from, int to) {
    double sum = 0;
    for (int column = from; column < to; column++) {
      sum += get(row, column) * vector[column];
    }
    return sum;
  }

  double squaredDistance(int row, double[] vector) {
    double sum = 0;
    for (int column = 0; column < columns; column++) {
      double difference = get(row, column) - vector[column];
      sum += difference * difference;
    }
    return sum;
  }
}
