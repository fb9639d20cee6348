package io.benday.ops.ml;

import io.benday.error.InvalidInputException;
import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;

/** A model's input: {@code [rows, features]}, or {@code [features]} for one row. */
record Rows(Tensor data, long count, int features) {
  /** What a model does with one row. */
  interface Visitor {
    void visit(long row, double[] features);
  }

  static Rows of(Tensor data) {
    Shape shape = data.shape();
    return new Rows(data, shape.rank() == 2 ? shape.dim(0) : 1, (int) featuresOrUnknown(shape));
  }

  /** Checks input 0, and returns its number of rows, which may be unknown. */
  static long countOrUnknown(Operands operands) {
    Shape shape = operands.numeric(0).shape();
    if (!shape.isRanked()) {
      return Shape.UNKNOWN;
    }
    if (shape.rank() < 1 || shape.rank() > 2) {
      throw operands.invalid("input 0 must be [rows, features] or [features], but is " + shape);
    }
    return shape.rank() == 2 ? shape.dimOrUnknown(0) : 1;
  }

  static long featuresOrUnknown(Shape shape) {
    return shape.rank() == 0 ? 1 : shape.dimOrUnknown(shape.rank() - 1);
  }

  /** Returns the type of a model's scores. */
  static TensorType scores(Operands operands, long columns) {
    return TensorType.of(DataType.FLOAT32, countOrUnknown(operands), columns);
  }

  double get(long row, int feature) {
    return data.getDouble(row * features + feature);
  }

  void requireFeatures(long expected) {
    if (features != expected) {
      throw new InvalidInputException(
          "the model takes %d features, but its input has %d".formatted(expected, features));
    }
  }

  /** Visits each row in turn, through one array. */
  void forEach(Invocation call, Visitor visitor) {
    double[] values = new double[features];
    for (long row = 0; row < count; row++) {
      call.checkCancelled();
      for (int feature = 0; feature < features; feature++) {
        values[feature] = get(row, feature);
      }
      visitor.visit(row, values);
    }
  }

  static void store(Tensor target, long row, double[] values) {
    for (int column = 0; column < values.length; column++) {
      target.setDouble(row * values.length + column, values[column]);
    }
  }
}
