package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.Operands;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.Function;

/** An op that is one standard op of the same inputs. */
abstract class Synonym extends GraphcoreOp implements Decomposable, Elementwise {
  private final OpId standard;
  private final Function<Operands, TensorType> resultType;

  Synonym(String type, OpId standard, Function<Operands, TensorType> resultType) {
    super(type);
    this.standard = standard;
    this.resultType = resultType;
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    return List.of(resultType.apply(operands));
  }

  @Override
  public final List<Value> decompose(Expansion parts) {
    return List.of(parts.op(standard, parts.node().inputs()).output());
  }
}
