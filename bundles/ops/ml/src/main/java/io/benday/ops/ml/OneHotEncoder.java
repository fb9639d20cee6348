package io.benday.ops.ml;

import io.benday.error.InvalidInputException;
import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gives each element a new last axis, with a 1 at its category. Floats are cut to integers. */
@Component(service = OpDefinition.class)
public final class OneHotEncoder extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    String name = listName(operands.attributes());
    Vocabulary.requireSameKind(operands, operands.dataType(0), name);
    Shape categories = Lists.type(operands.attributes(), name).shape();
    return List.of(
        TensorType.inferring(DataType.FLOAT32, () -> operands.shape(0).concat(categories)));
  }

  @Override
  public void evaluate(Invocation call) {
    Vocabulary categories =
        call.prepared(Vocabulary.class, it -> new Vocabulary(Lists.tensor(it, listName(it))));
    Tensor x = call.input(0);
    Tensor y = call.output(0);
    for (long at = 0; at < x.size(); at++) {
      int category = categories.find(x, at);
      if (category != Vocabulary.ABSENT) {
        y.setDouble(at * (y.size() / x.size()) + category, 1);
      } else if (!call.attributes().getFlag("zeros", true)) {
        throw new InvalidInputException(
            "'" + x.format(at) + "' is none of the categories that the model knows");
      }
    }
  }

  private static String listName(Attributes attributes) {
    return Lists.oneOf(attributes, "cats_strings", "cats_int64s");
  }
}
