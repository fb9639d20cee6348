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

/** Sets the bits in which two integers agree. */
@Component(service = OpDefinition.class)
public final class BitwiseXnor extends GraphcoreOp implements Decomposable, Elementwise {
  public BitwiseXnor() {
    super("BitwiseXnor");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pairs.integers(operands));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value differing = parts.apply("BitwiseXor", parts.input(0), parts.input(1));
    return List.of(parts.apply("BitwiseNot", differing));
  }
}
