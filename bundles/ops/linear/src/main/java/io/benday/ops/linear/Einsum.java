package io.benday.ops.linear;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** A sum of products in Einstein's notation. Its inputs are contracted from left to right. */
@Component(service = OpDefinition.class)
public final class Einsum implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return OpId.onnx("Einsum").since(12);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType dataType = operands.numeric(0).dataType();
    for (int input = 1; input < operands.inputCount(); input++) {
      operands.typed(input, dataType);
    }
    return List.of(
        TensorType.inferring(dataType, () -> Equation.of(operands).outputShape(operands)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Equation equation = Equation.of(parts);
    List<List<Integer>> terms = equation.inputs();
    LabelledValue result = new LabelledValue(parts, parts.input(0), terms.getFirst()).simplified();
    for (int input = 1; input < terms.size(); input++) {
      Set<Integer> wanted = new HashSet<>(equation.output());
      terms.subList(input + 1, terms.size()).forEach(wanted::addAll);
      LabelledValue next = new LabelledValue(parts, parts.input(input), terms.get(input));
      result = result.contract(next.simplified(), wanted::contains);
    }
    result = result.keeping(equation.output()::contains).arranged(equation.output());
    return List.of(parts.reshape(result.value(), equation.outputShape(parts).dims()));
  }
}
