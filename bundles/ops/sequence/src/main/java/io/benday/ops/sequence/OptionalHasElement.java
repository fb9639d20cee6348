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
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Whether an optional holds something. A tensor or a sequence does, and an absent input does not.
 */
@Component(service = OpDefinition.class)
public final class OptionalHasElement implements OpDefinition, PlainKernel, Foldable {

  @Override
  public OpId id() {
    return OpId.onnx("OptionalHasElement").since(15);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.of(DataType.BOOL));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0)
        .setBoolean(
            0,
            call.has(0)
                && !(call.datum(0) instanceof OptionalDatum optional
                    && optional.element().isEmpty()));
  }

  @Override
  public List<Value> fold(Expansion parts) {
    boolean isOpen =
        parts.has(0)
            && (parts.type(0) instanceof OptionalType
                || parts.type(0) instanceof ValueType.Unknown);
    return isOpen
        ? List.of()
        : List.of(parts.constant(Tensor.scalar(DataType.BOOL, parts.has(0) ? 1 : 0)));
  }
}
