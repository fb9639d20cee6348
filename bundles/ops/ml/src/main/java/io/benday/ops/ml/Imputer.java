package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Replaces the value that stands for "missing", which may be NaN, by one for each feature. */
@Component(service = OpDefinition.class)
public final class Imputer extends MlOp {
  private record Replacements(Tensor values) {}

  @Override
  public List<ValueType> infer(Operands operands) {
    Lists.requirePerFeature(operands, listName(operands.attributes()));
    return List.of(operands.numeric(0));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    Tensor replacements =
        call.prepared(Replacements.class, it -> new Replacements(Lists.tensor(it, listName(it))))
            .values()
            .cast(x.dataType());
    double missingFloat = call.attributes().getFloat("replaced_value_float", 0);
    long missingInteger = call.attributes().getInt("replaced_value_int64", 0);
    y.copyFrom(0, x, 0, x.size());
    for (long at = 0; at < x.size(); at++) {
      double value = x.getDouble(at);
      boolean missing =
          x.dataType().isInteger()
              ? x.getLong(at) == missingInteger
              : value == missingFloat || (Double.isNaN(value) && Double.isNaN(missingFloat));
      if (missing) {
        y.copyFrom(at, replacements, at % replacements.size(), 1);
      }
    }
  }

  private static String listName(Attributes attributes) {
    return Lists.oneOf(attributes, "imputed_value_floats", "imputed_value_int64s");
  }
}
