package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** {@code (x - offset) * scale}, with a pair for each feature or one for all. */
@Component(service = OpDefinition.class)
public final class Scaler extends MlOp {
  private record Steps(Matrix offsets, Matrix scales) {
    static Steps of(Attributes attributes) {
      return new Steps(list(attributes, "offset", 0), list(attributes, "scale", 1));
    }

    private static Matrix list(Attributes attributes, String name, double fallback) {
      double[] values = Lists.numbers(attributes, name);
      return new Matrix(values.length == 0 ? new double[] {fallback} : values, 1);
    }
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    for (String name : List.of("offset", "scale")) {
      if (Lists.length(operands.attributes(), name) > 0) {
        Lists.requirePerFeature(operands, name);
      }
    }
    return List.of(operands.numeric(0).withDataType(DataType.FLOAT32));
  }

  @Override
  public void evaluate(Invocation call) {
    Steps steps = call.prepared(Steps.class, Steps::of);
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    boolean wide = x.dataType() == DataType.FLOAT64;
    for (long at = 0; at < x.size(); at++) {
      double centred = x.getDouble(at) - cyclic(steps.offsets(), at);
      // Rounded as in float32 arithmetic, since a tree's threshold may lie on the very value.
      y.setDouble(at, (wide ? centred : (float) centred) * cyclic(steps.scales(), at));
    }
  }

  private static double cyclic(Matrix list, long at) {
    return list.get(0, (int) (at % list.columns()));
  }
}
