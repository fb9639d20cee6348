package io.benday.ops.sequence;

import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** What an optional holds. A tensor or a sequence stands for itself. */
@Component(service = OpDefinition.class)
public final class OptionalGetElement implements OpDefinition, PlainKernel, Foldable {

  @Override
  public OpId id() {
    return OpId.onnx("OptionalGetElement").since(15);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(
        operands.type(0) instanceof OptionalType optional ? optional.element() : operands.type(0));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(
        0,
        call.datum(0) instanceof OptionalDatum optional
            ? optional.element().orElseThrow(() -> call.invalid("the optional is empty"))
            : call.datum(0));
  }

  @Override
  public List<Value> fold(Expansion parts) {
    if (parts.type(0) instanceof TensorType || parts.type(0) instanceof SequenceType) {
      return List.of(parts.input(0));
    }
    return parts
        .input(0)
        .producer()
        .filter(node -> node.is("Optional"))
        .map(Node::reads)
        .orElse(List.of());
  }
}
