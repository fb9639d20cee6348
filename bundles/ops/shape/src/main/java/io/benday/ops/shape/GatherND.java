package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Picks one slice for each tuple of indices. */
@Component(service = OpDefinition.class)
public final class GatherND extends Gathering {
  @Override
  public OpId id() {
    return OpId.onnx("GatherND").since(11);
  }

  @Override
  Addressing addressing() {
    return new TupleAddressing();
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
