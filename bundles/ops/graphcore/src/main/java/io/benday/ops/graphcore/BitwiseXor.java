package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Sets the bits in which two integers differ. */
@Component(service = OpDefinition.class)
public final class BitwiseXor extends Synonym {
  public BitwiseXor() {
    super("BitwiseXor", OpId.onnx("BitwiseXor"), Pairs::integers);
  }
}
