package io.benday.ops.ml;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Joins its inputs' rows side by side as floats, each cut or padded with zeros to a set width. */
@Component(service = OpDefinition.class)
public final class FeatureVectorizer extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    long rows = Shape.UNKNOWN;
    for (int input = 0; input < operands.inputCount(); input++) {
      long own = rowsOrUnknown(operands.numeric(input).shape());
      if (!Shape.mayEqual(rows, own)) {
        throw operands.invalid(
            "input %d has %d rows, but an earlier one has %d".formatted(input, own, rows));
      }
      rows = own == Shape.UNKNOWN ? rows : own;
    }
    return List.of(TensorType.of(DataType.FLOAT32, rows, Arrays.stream(widths(operands)).sum()));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor y = call.output(0);
    long rows = y.shape().dim(0);
    long[] widths = widths(call);
    long offset = 0;
    for (int input = 0; input < widths.length && rows > 0; input++) {
      Tensor x = call.input(input);
      long width = x.size() / rows;
      for (long row = 0; row < rows; row++) {
        for (long column = 0; column < Math.min(width, widths[input]); column++) {
          y.setDouble(row * y.shape().dim(1) + offset + column, x.getDouble(row * width + column));
        }
      }
      offset += widths[input];
    }
  }

  private static long rowsOrUnknown(Shape shape) {
    if (!shape.isRanked()) {
      return Shape.UNKNOWN;
    }
    return shape.rank() < 2 ? 1 : shape.dimOrUnknown(0);
  }

  private static long[] widths(Operands operands) {
    String name = "inputdimensions";
    return Arrays.stream(Lists.ints(operands.attributes(), name, operands.inputCount()))
        .map(width -> Lists.index(name, width, Integer.MAX_VALUE))
        .toArray();
  }
}
