package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Updates the elements that {@link GatherElements} would pick. */
@Component(service = OpDefinition.class)
public final class ScatterElements extends Scattering {
  @Override
  public OpId id() {
    return OpId.onnx("ScatterElements").since(11);
  }

  @Override
  Addressing addressing() {
    return new ElementAddressing();
  }

  @Override
  String gatherOp() {
    return "GatherElements";
  }
}
