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

/** A sequence without the element at a position, or else without its last. */
@Component(service = OpDefinition.class)
public final class SequenceErase implements OpDefinition, PlainKernel, Foldable {

  @Override
  public OpId id() {
    return OpId.onnx("SequenceErase").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Sequences.checkPosition(operands, 1);
    return List.of(new SequenceType(Sequences.elementType(operands)));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(0, Sequences.like(call, erased(call, Sequences.elements(call))));
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return Sequences.construct(parts, erased(parts, Sequences.knownElements(parts)));
  }

  private static <T> List<T> erased(Operands operands, List<T> elements) {
    List<T> shorter = new ArrayList<>(elements);
    shorter.remove(Sequences.position(operands, 1, elements.size(), elements.size() - 1));
    return shorter;
  }
}
