package io.benday.spark.columns;

import io.benday.error.InvalidInputException;
import io.benday.session.ValueInfo;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.Seq;

/** A column that feeds one of a model's inputs: each cell is a row of that input. */
final class InputColumn implements Serializable {
  private static final long serialVersionUID = 1L;

  final String input;
  private final String column;
  private final int index;
  private final DataType dataType;

  /** With the first axis, and -1 where open. None if the model does not declare a rank. */
  private final long[] declared;

  InputColumn(ValueInfo info, String column, StructType schema) {
    input = info.name();
    this.column = column;
    if (!(info.type() instanceof TensorType type) || type.shape().equals(Shape.SCALAR)) {
      throw new InvalidInputException("input " + info + " has no rows, so no column can feed it");
    }
    index = Arrays.asList(schema.fieldNames()).indexOf(column);
    if (index < 0) {
      throw new InvalidInputException(
          "there is no column '%s' for input '%s'; the columns are %s, and setInputCol names one"
              .formatted(column, input, String.join(", ", schema.fieldNames())));
    }
    dataType = type.dataType();
    declared = type.shape().isRanked() ? type.shape().withDim(0, 1).dimsOrUnknown() : new long[0];
    if (!takes(schema.fields()[index].dataType())) {
      throw invalid("is " + schema.fields()[index].dataType().simpleString());
    }
  }

  private boolean takes(org.apache.spark.sql.types.DataType type) {
    if (type instanceof ArrayType array) {
      return takes(array.elementType());
    }
    return dataType == DataType.STRING
        ? type instanceof StringType
        : type instanceof NumericType
            || type instanceof BooleanType
            || type.equals(SQLDataTypes.VectorType());
  }

  /** Returns a row's cell as a batch of one. */
  Tensor read(Row row) {
    Object cell = row.get(index);
    long[] dims = dimsOf(cell);
    Tensor tensor = Tensor.zeros(TensorType.of(dataType, fitted(dims)));
    fill(tensor, 0, cell, dims, 1);
    return tensor;
  }

  private static long[] dimsOf(@Nullable Object cell) {
    List<Integer> dims = new ArrayList<>(List.of(1));
    Object inner = cell;
    while (inner instanceof Seq<?> items) {
      dims.add(items.size());
      inner = items.isEmpty() ? null : items.head();
    }
    if (inner instanceof Vector vector) {
      dims.add(vector.size());
    }
    return dims.stream().mapToLong(Integer::longValue).toArray();
  }

  /** A flat cell takes the input's shape, as long as that leaves at most one dimension open. */
  private long[] fitted(long[] dims) {
    Shape found = Shape.of(dims);
    if (declared.length == 0 || found.isCompatibleWith(Shape.of(declared))) {
      return dims;
    }
    long fixed = Arrays.stream(declared).filter(dim -> dim > 0).reduce(1, Math::multiplyExact);
    long open = Arrays.stream(declared).filter(dim -> dim == Shape.UNKNOWN).count();
    long[] filled =
        Arrays.stream(declared)
            .map(dim -> dim == Shape.UNKNOWN ? found.size() / fixed : dim)
            .toArray();
    if (dims.length > 2 || open > 1 || Shape.of(filled).size() != found.size()) {
      throw invalid("has a cell of shape " + found.slice(1, dims.length));
    }
    return filled;
  }

  /** Returns the index after the last element that it has set. */
  private long fill(Tensor tensor, long from, @Nullable Object cell, long[] dims, int axis) {
    long at = from;
    switch (cell) {
      case null -> throw invalid("has a null");
      case Seq<?> items -> {
        requireSize(items.size(), dims, axis);
        for (Iterator<?> each = items.iterator(); each.hasNext(); ) {
          at = fill(tensor, at, each.next(), dims, axis + 1);
        }
      }
      case Vector vector -> {
        requireSize(vector.size(), dims, axis);
        for (double value : vector.toArray()) {
          set(tensor, at++, value);
        }
      }
      case Float value -> set(tensor, at++, value);
      case Long value when dataType == DataType.INT64 -> tensor.setLong(at++, value);
      case Number value -> set(tensor, at++, value.doubleValue());
      case Boolean value -> set(tensor, at++, value ? 1 : 0);
      default -> tensor.setString(at++, cell.toString());
    }
    return at;
  }

  private void requireSize(int size, long[] dims, int axis) {
    if (axis >= dims.length || size != dims[axis]) {
      throw invalid("has a cell whose arrays differ in length");
    }
  }

  private void set(Tensor tensor, long at, double value) {
    if (dataType.isInteger()
        && (value != Math.rint(value) || value < dataType.lowest() || value > dataType.largest())) {
      throw invalid("holds " + value);
    }
    tensor.setDouble(at, value);
  }

  private InvalidInputException invalid(String fault) {
    Shape row =
        declared.length == 0 ? Shape.UNRANKED : Shape.of(declared).slice(1, declared.length);
    return new InvalidInputException(
        "column '%s' %s, but a row of input '%s' is %s"
            .formatted(column, fault, input, new TensorType(dataType, row)));
  }
}
