package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;

/** An op that is one standard op of the same inputs, and whose result has input 0's type. */
abstract class Synonym extends GraphcoreOp implements Decomposable, Elementwise {
  private final OpId standard;

  Synonym(String type, OpId standard) {
    super(type);
    this.standard = standard;
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(operands.inputCount() > 1 ? Pairs.type(operands) : operands.numeric(0));
  }

  @Override
  public final List<Value> decompose(Expansion parts) {
    return List.of(parts.op(standard, parts.node().inputs()).output());
  }
}
