package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The element at a position, which counts from the end if it is negative. */
@Component(service = OpDefinition.class)
public final class SequenceAt implements OpDefinition, PlainKernel, Foldable {

  @Override
  public OpId id() {
    return OpId.onnx("SequenceAt").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (!operands.has(1)) {
      throw operands.invalid("input 1, the position, is missing");
    }
    Sequences.checkPosition(operands, 1);
    return List.of(Sequences.elementType(operands));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(0, picked(call, Sequences.elements(call)));
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return List.of(picked(parts, Sequences.knownElements(parts)));
  }

  private static <T> T picked(Operands operands, List<T> elements) {
    return elements.get(Sequences.position(operands, 1, elements.size(), elements.size() - 1));
  }
}
