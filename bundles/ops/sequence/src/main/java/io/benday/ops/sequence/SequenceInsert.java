package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.SequenceType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A sequence with one more tensor, at a position or else at the end. */
@Component(service = OpDefinition.class)
public final class SequenceInsert implements OpDefinition, PlainKernel, Foldable {

  @Override
  public OpId id() {
    return OpId.onnx("SequenceInsert").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Sequences.checkPosition(operands, 2);
    return List.of(
        new SequenceType(
            Sequences.either(operands, Sequences.elementType(operands), operands.type(1))));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(
        0, Sequences.like(call, inserted(call, Sequences.elements(call), call.input(1).copy())));
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return Sequences.construct(
        parts, inserted(parts, Sequences.knownElements(parts), parts.input(1)));
  }

  private static <T> List<T> inserted(Operands operands, List<T> elements, T added) {
    List<T> longer = new ArrayList<>(elements);
    longer.add(Sequences.position(operands, 2, elements.size(), elements.size()), added);
    return longer;
  }
}
