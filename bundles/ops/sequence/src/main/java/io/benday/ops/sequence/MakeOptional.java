package io.benday.ops.sequence;

import io.benday.ir.Attribute;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * An optional that holds the input; or, without one, an empty optional of the given {@code type}.
 */
@Component(service = OpDefinition.class)
public final class MakeOptional implements OpDefinition, PlainKernel {

  @Override
  public OpId id() {
    return OpId.onnx("Optional").since(15);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(typeOf(operands));
  }

  private static OptionalType typeOf(Operands operands) {
    if (operands.has(0)) {
      return new OptionalType(operands.type(0));
    }
    if (operands.attributes().asMap().get("type") instanceof Attribute.OfType(ValueType element)) {
      return new OptionalType(element);
    }
    throw operands.invalid("without an input, it needs the attribute 'type'");
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(
        0,
        new OptionalDatum(
            typeOf(call), call.has(0) ? Optional.of(call.datum(0).copy()) : Optional.empty()));
  }
}
