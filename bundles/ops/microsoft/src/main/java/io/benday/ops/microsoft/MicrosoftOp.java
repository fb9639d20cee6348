package io.benday.ops.microsoft;

import io.benday.ir.OpId;
import io.benday.op.Decomposable;
import io.benday.op.OpDefinition;

/** An op of ONNX Runtime's domain, which has only one version. Each is spelled in standard ops. */
abstract class MicrosoftOp implements OpDefinition, Decomposable {
  private final OpId id;

  MicrosoftOp(String type) {
    this.id = new OpId("com.microsoft", type, 1);
  }

  @Override
  public final OpId id() {
    return id;
  }
}
