package io.benday.ops.graphcore;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;

/** An op of PopART's domain, which has only one version. */
abstract class GraphcoreOp implements OpDefinition {
  private final OpId id;

  GraphcoreOp(String type) {
    this.id = new OpId("ai.graphcore", type, 1);
  }

  @Override
  public final OpId id() {
    return id;
  }
}
