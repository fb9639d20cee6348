package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Sets the bits that both integers have. */
@Component(service = OpDefinition.class)
public final class BitwiseAnd extends Synonym {
  public BitwiseAnd() {
    super("BitwiseAnd", OpId.onnx("BitwiseAnd"), Pairs::integers);
  }
}
