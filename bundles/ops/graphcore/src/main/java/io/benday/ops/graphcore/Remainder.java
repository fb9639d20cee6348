package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The remainder of a / b that has b's sign, as in Python. */
@Component(service = OpDefinition.class)
public final class Remainder extends GraphcoreOp implements Decomposable, Elementwise {
  public Remainder() {
    super("Remainder");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pairs.type(operands));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value divisor = parts.input(1);
    if (parts.dataType(0).isInteger()) {
      return List.of(parts.apply("Mod", parts.input(0), divisor));
    }
    Value rest = Pairs.fmod(parts, parts.input(0), divisor);
    Value along = parts.mul(rest, parts.apply("Sign", divisor));
    Value opposes = parts.apply("Less", along, parts.scalarLike(along, 0));
    return List.of(parts.apply("Where", opposes, parts.add(rest, divisor), rest));
  }
}
