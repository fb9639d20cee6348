package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoublePredicate;

/** Asks a question of each element. */
abstract class UnaryPredicate implements OpDefinition, PlainKernel, Elementwise {
  abstract DoublePredicate test(Attributes attributes);

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0).withDataType(DataType.BOOL));
  }

  @Override
  public final void evaluate(Invocation call) {
    DoublePredicate test = test(call.attributes());
    call.output(0).mapFrom(call.input(0), x -> test.test(x) ? 1 : 0);
  }
}
