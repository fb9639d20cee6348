package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The number of elements, as an int64 of rank 0. */
@Component(service = OpDefinition.class)
public final class SequenceLength implements OpDefinition, PlainKernel, Foldable {

  @Override
  public OpId id() {
    return OpId.onnx("SequenceLength").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Sequences.elementType(operands);
    return List.of(TensorType.of(DataType.INT64));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).setLong(0, Sequences.elements(call).size());
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return List.of(
        parts.constant(Tensor.scalar(DataType.INT64, Sequences.knownElements(parts).size())));
  }
}
