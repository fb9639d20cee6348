package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** A sequence of the inputs. */
@Component(service = OpDefinition.class)
public final class SequenceConstruct implements OpDefinition, PlainKernel {

  @Override
  public OpId id() {
    return OpId.onnx("SequenceConstruct").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    ValueType element = operands.type(0);
    for (int input = 1; input < operands.inputCount(); input++) {
      element = Sequences.either(operands, element, operands.type(input));
    }
    return List.of(new SequenceType(element));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(
        0,
        SequenceDatum.of(
            IntStream.range(0, call.inputCount())
                .mapToObj(input -> call.input(input).copy())
                .toList()));
  }
}
