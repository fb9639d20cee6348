package io.benday.ops.ml;

import io.benday.error.InvalidInputException;
import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.MapDatum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Makes one row of a map's values: in the order of their integer keys, or each at its key. */
@Component(service = OpDefinition.class)
public final class CastMap extends MlOp {
  private enum Form {
    DENSE,
    SPARSE
  }

  private enum Target {
    TO_FLOAT,
    TO_STRING,
    TO_INT64
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (!mapInput(operands).key().isInteger()) {
      throw operands.invalid("the map's keys must be integers, but it is " + operands.type(0));
    }
    Attributes attributes = operands.attributes();
    long width = isSparse(attributes) ? Lists.count(attributes, "max_map", 1) : Shape.UNKNOWN;
    return List.of(TensorType.of(resultType(attributes), 1, width));
  }

  @Override
  public void evaluate(Invocation call) {
    MapDatum map = (MapDatum) call.datum(0);
    long[] keys = map.keys().toLongArray();
    boolean sparse = isSparse(call.attributes());
    long width = sparse ? Lists.count(call.attributes(), "max_map", 1) : keys.length;
    Tensor row = Tensor.zeros(TensorType.of(resultType(call.attributes()), 1, width));
    long[] sorted = Arrays.stream(keys).sorted().toArray();
    for (int at = 0; at < keys.length; at++) {
      long column = sparse ? keys[at] : Arrays.binarySearch(sorted, keys[at]);
      if (column < 0 || column >= width) {
        throw new InvalidInputException(
            "key %d is not from 0 to %d, as 'max_map' demands".formatted(column, width - 1));
      }
      convert(element(map, at), row, column);
    }
    call.setOutput(0, row);
  }

  private static void convert(Tensor value, Tensor row, long column) {
    if (row.dataType() == DataType.STRING) {
      row.setString(column, value.format(0));
    } else if (value.dataType() != DataType.STRING) {
      row.copyFrom(column, value.cast(row.dataType()), 0, 1);
    } else {
      String text = value.getString(0).strip();
      try {
        if (row.dataType() == DataType.INT64 && text.matches("[+-]?\\d+")) {
          row.setLong(column, Long.parseLong(text));
        } else {
          row.setDouble(column, Double.parseDouble(text));
        }
      } catch (NumberFormatException e) {
        throw new InvalidInputException(
            "the map's value '" + text + "' is no " + row.dataType(), e);
      }
    }
  }

  private static boolean isSparse(Attributes attributes) {
    return Lists.choice(attributes, "map_form", Form.DENSE) == Form.SPARSE;
  }

  private static DataType resultType(Attributes attributes) {
    return switch (Lists.choice(attributes, "cast_to", Target.TO_FLOAT)) {
      case TO_FLOAT -> DataType.FLOAT32;
      case TO_STRING -> DataType.STRING;
      case TO_INT64 -> DataType.INT64;
    };
  }
}
