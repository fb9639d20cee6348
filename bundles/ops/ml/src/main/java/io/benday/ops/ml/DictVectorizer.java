package io.benday.ops.ml;

import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.MapDatum;
import io.benday.tensor.MapType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Makes one row of a map, with a column for each key of a vocabulary. Other keys are left out. */
@Component(service = OpDefinition.class)
public final class DictVectorizer extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    MapType map = mapInput(operands);
    String name = listName(operands.attributes());
    Vocabulary.requireSameKind(operands, map.key(), name);
    DataType values = ((TensorType) map.value()).dataType();
    return List.of(TensorType.of(values, 1, Lists.length(operands.attributes(), name)));
  }

  @Override
  public void evaluate(Invocation call) {
    Vocabulary vocabulary =
        call.prepared(Vocabulary.class, it -> new Vocabulary(Lists.tensor(it, listName(it))));
    MapDatum map = (MapDatum) call.datum(0);
    for (int at = 0; at < map.values().size(); at++) {
      int column = vocabulary.find(map.keys(), at);
      if (column != Vocabulary.ABSENT) {
        call.output(0).copyFrom(column, element(map, at), 0, 1);
      }
    }
  }

  private static String listName(Attributes attributes) {
    return Lists.oneOf(attributes, "string_vocabulary", "int64_vocabulary");
  }
}
