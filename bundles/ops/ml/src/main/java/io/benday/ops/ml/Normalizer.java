package io.benday.ops.ml;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Divides each row by its norm. A row of zeros stays as it is. */
@Component(service = OpDefinition.class)
public final class Normalizer extends MlOp {
  private enum Norm {
    MAX,
    L1,
    L2;

    double of(double[] row) {
      double total = 0;
      for (double value : row) {
        total =
            switch (this) {
              case MAX -> Math.max(total, Math.abs(value));
              case L1 -> total + Math.abs(value);
              case L2 -> total + value * value;
            };
      }
      return this == L2 ? Math.sqrt(total) : total;
    }
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Rows.countOrUnknown(operands);
    return List.of(operands.tensor(0).withDataType(DataType.FLOAT32));
  }

  @Override
  public void evaluate(Invocation call) {
    Norm norm = Lists.choice(call.attributes(), "norm", Norm.MAX);
    Rows.of(call.input(0))
        .forEach(
            call,
            (row, x) -> {
              double length = norm.of(x);
              Arrays.setAll(x, at -> length == 0 ? x[at] : x[at] / length);
              Rows.store(call.output(0), row, x);
            });
  }
}
