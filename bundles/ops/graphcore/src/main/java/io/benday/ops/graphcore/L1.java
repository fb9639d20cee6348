package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The loss lambda * |x|, reduced. */
@Component(service = OpDefinition.class)
public final class L1 extends GraphcoreOp implements Decomposable {
  public L1() {
    super("L1");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Reduction.of(operands).typeOf(operands.floating(0)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value reduced = Reduction.of(parts).apply(parts, parts.apply("Abs", parts.input(0)));
    return List.of(parts.scale(reduced, parts.attributes().getFloat("lambda", 1)));
  }
}
