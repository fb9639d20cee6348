package io.benday.devices.cpu.ops;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.DataType;

/** Says which nodes the fast path can take. The rest are left whole, for their plain kernels. */
public final class FloatNodes {
  /** Leaves room below an int's limit for the offsets and the padding that kernels add. */
  public static final long MAX_ELEMENTS = Integer.MAX_VALUE - (1L << 24);

  private FloatNodes() {}

  /**
   * Returns whether all of a node's tensors are of known, workable size, and its results floats.
   */
  public static boolean isEligible(Node node) {
    return isSized(node)
        && !node.outputs().isEmpty()
        && node.outputs().stream().allMatch(output -> output.dataType() == DataType.FLOAT32);
  }

  public static boolean isSized(Node node) {
    return node.reads().stream().allMatch(FloatNodes::isSized)
        && node.outputs().stream().allMatch(FloatNodes::isSized);
  }

  public static boolean isSized(Value value) {
    return value.type().isStatic()
        && value.shape().size() > 0
        && value.shape().size() <= MAX_ELEMENTS;
  }
}
