package io.benday.cli.files;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;

/** Makes a file's tensor fit an input, where that changes nothing of its meaning. */
public final class Fitting {
  private Fitting() {}

  /** Returns whether one type is a wider or narrower form of the other. */
  static boolean isSameKind(DataType one, DataType other) {
    return (one.isFloating() && other.isFloating()) || (one.isInteger() && other.isInteger());
  }

  /** Floats may be rounded, but integers must come through exactly. */
  public static Tensor convert(String name, Tensor tensor, DataType target) {
    Tensor converted = tensor.cast(target);
    for (long index = 0; !target.isFloating() && index < tensor.size(); index++) {
      if (converted.getDouble(index) != tensor.getDouble(index)) {
        throw new InvalidInputException(
            "'%s' must be %s, which cannot hold its value %s"
                .formatted(name, target, tensor.format(index)));
      }
    }
    return converted;
  }

  /** Gives a table's rows and columns the shape declared, if they have as many cells. */
  static Tensor unflatten(Tensor table, Shape declared) {
    if (!declared.isRanked() || table.shape().rank() == 0 || table.shape().rank() > 2) {
      return table;
    }
    if (declared.rank() > 0) {
      Shape byRows = declared.withDim(0, table.shape().dim(0));
      if (byRows.isStatic() && byRows.size() == table.size()) {
        return table.reshape(byRows);
      }
    }
    Shape whole = declared.rank() == 1 ? Shape.of(table.size()) : declared;
    boolean fits = whole.isStatic() && whole.size() == table.size();
    return fits && table.shape().dim(0) == 1 ? table.reshape(whole) : table;
  }

  /**
   * Returns whether reshaping rows of one size only flattens, unflattens, or adds or drops axes of
   * size 1. Any other change, such as from channels last to channels first, would scramble them.
   */
  public static boolean keepsAxes(Shape from, Shape to) {
    long[] before = rowAxes(from);
    long[] after = rowAxes(to);
    return before.length <= 1 || after.length <= 1 || Arrays.equals(before, after);
  }

  private static long[] rowAxes(Shape shape) {
    return Arrays.stream(shape.dims()).skip(1).filter(size -> size != 1).toArray();
  }

  public static Tensor reshape(String name, Tensor tensor, Shape shape) {
    if (shape.size() != tensor.size()) {
      throw new InvalidInputException(
          "the data for '%s' has shape %s, which does not reshape to the %s of --shape"
              .formatted(name, tensor.shape(), shape));
    }
    return tensor.reshape(shape);
  }
}
