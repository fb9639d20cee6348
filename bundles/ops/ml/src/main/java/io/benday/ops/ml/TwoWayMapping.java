package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;

/** An op that maps strings to integers or integers to strings, as its input's type says. */
abstract class TwoWayMapping extends MlOp {
  private record Directions(Translation toIntegers, Translation toStrings) {}

  abstract List<String> strings(Attributes attributes);

  abstract long[] integers(Attributes attributes);

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(
        operands.dataType(0) == DataType.STRING
            ? operands.tensor(0).withDataType(DataType.INT64)
            : operands.integer(0).withDataType(DataType.STRING));
  }

  @Override
  public void evaluate(Invocation call) {
    Directions both = call.prepared(Directions.class, this::directions);
    Translation translation =
        call.dataType(0) == DataType.STRING ? both.toIntegers() : both.toStrings();
    translation.apply(call.input(0), call.output(0));
  }

  private Directions directions(Attributes attributes) {
    Tensor strings = Tensor.of(strings(attributes).toArray(String[]::new));
    Tensor integers = Tensor.of(integers(attributes));
    return new Directions(
        Translation.of(attributes, strings, integers),
        Translation.of(attributes, integers, strings));
  }
}
