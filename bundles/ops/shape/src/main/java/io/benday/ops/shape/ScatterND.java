package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Updates the slices that {@link GatherND} would pick. */
@Component(service = OpDefinition.class)
public final class ScatterND extends Scattering {
  @Override
  public OpId id() {
    return OpId.onnx("ScatterND").since(11);
  }

  @Override
  Addressing addressing() {
    return new TupleAddressing();
  }

  @Override
  String gatherOp() {
    return "GatherND";
  }
}
