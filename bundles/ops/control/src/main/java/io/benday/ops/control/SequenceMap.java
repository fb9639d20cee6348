package io.benday.ops.control;

import io.benday.ir.Graph;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.SequenceType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Runs {@code body} on each element of a sequence, and gathers each of its outputs in a sequence.
 * Further inputs are sequences of the same length, or tensors that every run gets whole.
 */
@Component(service = OpDefinition.class)
public final class SequenceMap extends SpelledAsLoop {

  @Override
  public OpId id() {
    return OpId.onnx("SequenceMap").since(17);
  }

  @Override
  void check(Operands operands) {
    requireInputs(operands, LoopForm.BODY, operands.inputCount());
    requireOutputs(operands, operands.attributes().getGraph(LoopForm.BODY).outputs().size());
    if (!operands.type(0).isCompatibleWith(new SequenceType(ValueType.unknown()))) {
      throw operands.invalid("input 0 must be a sequence, but is " + operands.type(0));
    }
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    ForLoop loop = new ForLoop(parts);
    List<Value> lengths = new ArrayList<>();
    List<Value> inputs = new ArrayList<>();
    for (Value input : inputs(parts, 0, parts.inputCount())) {
      if (input.type() instanceof ValueType.Unknown) {
        throw new NotYetKnownException("an input's type");
      } else if (input.type() instanceof SequenceType) {
        lengths.add(parts.apply("SequenceLength", input));
        inputs.add(loop.body.apply("SequenceAt", loop.capture(input), loop.trip));
      } else {
        inputs.add(loop.capture(input));
      }
    }
    List<Value> elements = loop.inline(parts.node(), inputs);
    List<Value> grown = new ArrayList<>();
    for (Graph.Output output : parts.attributes().getGraph(LoopForm.BODY).outputs()) {
      Value element = elements.get(grown.size());
      DataType type =
          output.declaredType() instanceof TensorType declared
              ? declared.dataType()
              : element.dataType();
      Value empty = parts.op("SequenceEmpty").with("dtype", type.onnxCode()).output();
      grown.add(loop.body.apply("SequenceInsert", loop.carry(empty), element));
    }
    return loop.emit(ForLoop.longest(parts, lengths), grown);
  }
}
