package io.benday.ops.shape;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;

/** An op that keeps the elements in their order, and changes only the shape. */
abstract class Reshaping extends Rearrangement implements View {
  @Override
  public final ElementMap elementMap(Operands operands, int output) {
    return ElementMap.dense(outputShape(operands));
  }

  @Override
  final Value gradient(Backward pass, Value dy) {
    return pass.reshapeLike(dy, pass.input(0));
  }
}
