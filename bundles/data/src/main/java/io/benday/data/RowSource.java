package io.benday.data;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * A column of a {@link Dataset}. It does no work until rows are asked for.
 *
 * @param rowType the type of one row
 * @param reader gives a new tensor of the rows at some indices
 */
record RowSource(TensorType rowType, Function<long[], Tensor> reader) {

  static RowSource of(Tensor tensor) {
    TensorType rowType = tensor.type().withShape(tensor.shape().slice(1, tensor.shape().rank()));
    long width = rowType.shape().size();
    return new RowSource(
        rowType,
        indices -> {
          Tensor rows = Tensor.zeros(typeOf(indices.length, rowType));
          for (int row = 0; row < indices.length; row++) {
            rows.copyFrom(row * width, tensor, indices[row] * width, width);
          }
          return rows;
        });
  }

  /** Takes one column of a CSV file, and what errors call the file. */
  static RowSource of(Sheet sheet, Column column, String file) {
    TensorType rowType = TensorType.of(column.dataType());
    Sheet alone = sheet.withColumns(List.of(column));
    return new RowSource(
            rowType,
            indices -> {
              Tensor rows = Tensor.zeros(typeOf(indices.length, rowType));
              alone.copyRows(position -> indices[(int) position], rows);
              return rows;
            })
        .at(file);
  }

  /** Lays the elements of the parts' rows side by side. The parts have this element type. */
  static RowSource concatenated(DataType type, List<RowSource> parts) {
    long width = parts.stream().mapToLong(part -> part.rowType.shape().size()).sum();
    return new RowSource(
        TensorType.of(type, width),
        indices -> {
          Tensor rows = Tensor.zeros(TensorType.of(type, indices.length, width));
          long offset = 0;
          for (RowSource part : parts) {
            Tensor block = part.rows(indices);
            long partWidth = part.rowType.shape().size();
            for (int row = 0; row < indices.length; row++) {
              rows.copyFrom(row * width + offset, block, row * partWidth, partWidth);
            }
            offset += partWidth;
          }
          return rows;
        });
  }

  Tensor rows(long[] indices) {
    return reader.apply(indices);
  }

  TensorType type(long rowCount) {
    return typeOf(rowCount, rowType);
  }

  RowSource inOrder(LongUnaryOperator order) {
    return new RowSource(rowType, indices -> rows(Arrays.stream(indices).map(order).toArray()));
  }

  /** Takes what errors call this column. */
  RowSource converted(DataType type, String name) {
    if (type == rowType.dataType()) {
      return this;
    }
    String place = "column '" + name + "'";
    if (type == DataType.STRING || rowType.dataType() == DataType.STRING) {
      throw new InvalidInputException(
          "%s: %s cannot be converted to %s".formatted(place, rowType.dataType(), type));
    }
    return new RowSource(rowType.withDataType(type), indices -> Conversion.of(rows(indices), type))
        .at(place);
  }

  RowSource reshaped(Shape rowShape) {
    TensorType reshaped = rowType.withShape(rowShape);
    return new RowSource(
        reshaped, indices -> rows(indices).reshape(typeOf(indices.length, reshaped).shape()));
  }

  private RowSource at(String place) {
    return new RowSource(
        rowType,
        indices -> {
          try {
            return rows(indices);
          } catch (BendayException e) {
            throw e.at(place);
          }
        });
  }

  private static TensorType typeOf(long rowCount, TensorType rowType) {
    return rowType.withShape(Shape.of(rowCount).concat(rowType.shape()));
  }
}
