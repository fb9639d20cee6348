package io.benday.spark.columns;

import io.benday.error.InvalidInputException;
import io.benday.session.ValueInfo;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** A new column, whose cells are the rows of one of a model's outputs. */
public final class OutputColumn implements Serializable {
  private static final long serialVersionUID = 1L;

  private enum Element {
    FLOAT,
    DOUBLE,
    LONG,
    BOOLEAN,
    STRING,
    VECTOR
  }

  final String output;
  private final String column;
  private final Element element;

  /** How deeply arrays nest in a cell. An output of unknown rank is flattened. */
  private final int depth;

  private OutputColumn(ValueInfo info, String column, boolean vectors) {
    output = info.name();
    this.column = column;
    if (!(info.type() instanceof TensorType type) || type.shape().equals(Shape.SCALAR)) {
      throw new InvalidInputException(
          "output " + info + " has no rows to fill a column; choose others with setOutputCol");
    }
    int rank = type.shape().isRanked() ? type.shape().rank() : 2;
    element =
        switch (type.dataType()) {
          case STRING -> Element.STRING;
          case BOOL -> Element.BOOLEAN;
          default ->
              type.dataType().isInteger() ? Element.LONG : floating(type, vectors && rank > 1);
        };
    depth = element == Element.VECTOR ? 0 : rank - 1;
  }

  private static Element floating(TensorType type, boolean vector) {
    if (vector) {
      return Element.VECTOR;
    }
    return type.dataType().bitSize() > Float.SIZE ? Element.DOUBLE : Element.FLOAT;
  }

  /**
   * Returns the columns to add.
   *
   * @param chosen columns by output; with none, every output gets a column of its own name
   */
  public static List<OutputColumn> of(
      List<ValueInfo> outputs, Map<String, String> chosen, boolean vectors) {
    Inputs.requireAmong("output", outputs, chosen);
    List<OutputColumn> columns = new ArrayList<>();
    for (ValueInfo info : outputs) {
      if (chosen.isEmpty() || chosen.containsKey(info.name())) {
        columns.add(new OutputColumn(info, chosen.getOrDefault(info.name(), info.name()), vectors));
      }
    }
    return List.copyOf(columns);
  }

  public StructField field() {
    DataType type =
        switch (element) {
          case FLOAT -> DataTypes.FloatType;
          case DOUBLE -> DataTypes.DoubleType;
          case LONG -> DataTypes.LongType;
          case BOOLEAN -> DataTypes.BooleanType;
          case STRING -> DataTypes.StringType;
          case VECTOR -> SQLDataTypes.VectorType();
        };
    for (int level = 0; level < depth; level++) {
      type = DataTypes.createArrayType(type, /* containsNull= */ false);
    }
    return DataTypes.createStructField(column, type, /* nullable= */ false);
  }

  Object cell(Tensor batch, int row) {
    Tensor own = batch.rows(row, row + 1L);
    if (element == Element.VECTOR) {
      return Vectors.dense(own.toDoubleArray());
    }
    boolean fits = depth == 1 || (depth == 0 ? own.size() == 1 : own.shape().rank() == depth + 1);
    if (!fits) {
      throw new InvalidInputException(
          "output '%s' is %s, but the model declares rank %d"
              .formatted(output, batch.type(), depth + 1));
    }
    return nested(own, depth);
  }

  /** Takes a tensor whose first dimension is 1. */
  private Object nested(Tensor one, int levels) {
    if (levels == 0) {
      return scalar(one, 0);
    }
    if (levels == 1 && element == Element.FLOAT) {
      return one.toFloatArray();
    }
    Tensor items =
        one.reshape(levels == 1 ? Shape.of(one.size()) : one.shape().slice(1, levels + 1));
    Object[] cells = new Object[Math.toIntExact(items.shape().dim(0))];
    Arrays.setAll(
        cells, at -> levels == 1 ? scalar(items, at) : nested(items.rows(at, at + 1L), levels - 1));
    return cells;
  }

  private Object scalar(Tensor tensor, int index) {
    return switch (element) {
      case FLOAT -> Float.valueOf((float) tensor.getDouble(index));
      case DOUBLE, VECTOR -> Double.valueOf(tensor.getDouble(index));
      case LONG -> Long.valueOf(tensor.getLong(index));
      case BOOLEAN -> Boolean.valueOf(tensor.getBoolean(index));
      case STRING -> tensor.getString(index);
    };
  }
}
