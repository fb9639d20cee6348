package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Maps each element by a list of keys and one of values, either of which may be of any type. */
@Component(service = OpDefinition.class)
public final class LabelEncoder extends MlOp {
  @Override
  public OpId id() {
    return super.id().since(2);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Attributes attributes = operands.attributes();
    Vocabulary.requireSameKind(operands, operands.dataType(0), listName(attributes, "keys"));
    DataType values = Lists.type(attributes, listName(attributes, "values")).dataType();
    return List.of(operands.tensor(0).withDataType(values));
  }

  @Override
  public void evaluate(Invocation call) {
    call.prepared(Translation.class, it -> Translation.of(it, list(it, "keys"), list(it, "values")))
        .apply(call.input(0), call.output(0));
  }

  private static Tensor list(Attributes attributes, String role) {
    return Lists.tensor(attributes, listName(attributes, role));
  }

  private static String listName(Attributes attributes, String role) {
    return Lists.oneOf(
        attributes, role + "_strings", role + "_int64s", role + "_floats", role + "_tensor");
  }
}
