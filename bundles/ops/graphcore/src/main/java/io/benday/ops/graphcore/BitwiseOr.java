package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import org.osgi.service.component.annotations.Component;

/** Sets the bits that either integer has. */
@Component(service = OpDefinition.class)
public final class BitwiseOr extends Synonym {
  public BitwiseOr() {
    super("BitwiseOr", OpId.onnx("BitwiseOr"), Pairs::integers);
  }
}
