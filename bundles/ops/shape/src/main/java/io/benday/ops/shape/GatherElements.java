package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Picks one element for each index, whose own coordinates count on all axes but {@code axis}. */
@Component(service = OpDefinition.class)
public final class GatherElements extends Gathering {
  @Override
  public OpId id() {
    return OpId.onnx("GatherElements").since(11);
  }

  @Override
  Addressing addressing() {
    return new ElementAddressing();
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.op("ScatterElements", pass.zerosLike(pass.input(0)), pass.input(1), dy)
        .with(pass.attributes())
        .with("reduction", "add")
        .output();
  }
}
