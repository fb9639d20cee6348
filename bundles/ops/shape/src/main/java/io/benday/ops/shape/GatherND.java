package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import org.osgi.service.component.annotations.Component;

/** Picks one slice for each tuple of indices. */
@Component(service = OpDefinition.class)
public final class GatherND extends Rearrangement {
  private static final Addressing ADDRESSING = new TupleAddressing();

  @Override
  public OpId id() {
    return OpId.onnx("GatherND").since(11);
  }

  @Override
  Shape outputShape(Operands operands) {
    return ADDRESSING.namedShape(operands);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor data = call.input(0);
    Tensor y = call.output(0);
    ADDRESSING.forEachRun(call, (from, to, length) -> y.copyFrom(to, data, from, length));
  }

  /** ScatterND undoes it, but has no batch axes. */
  @Override
  Value gradient(Backward pass, Value dy) {
    return TupleAddressing.batchAxes(pass) > 0
        ? super.gradient(pass, dy)
        : pass.op("ScatterND", pass.zerosLike(pass.input(0)), pass.input(1), dy)
            .with("reduction", "add")
            .output();
  }
}
