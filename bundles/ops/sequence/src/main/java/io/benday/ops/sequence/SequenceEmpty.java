package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A sequence without elements, for tensors of the type {@code dtype}. */
@Component(service = OpDefinition.class)
public final class SequenceEmpty implements OpDefinition, PlainKernel {

  @Override
  public OpId id() {
    return OpId.onnx("SequenceEmpty").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(typeOf(operands));
  }

  private static SequenceType typeOf(Operands operands) {
    long code = operands.attributes().getInt("dtype", DataType.FLOAT32.onnxCode());
    return new SequenceType(new TensorType(DataType.ofOnnxCode(code), Shape.UNRANKED));
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(0, new SequenceDatum(typeOf(call), List.of()));
  }
}
