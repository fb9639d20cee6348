package io.benday.op;

import io.benday.ir.OpId;
import io.benday.plugin.Extension;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Gives an op its meaning. With {@link PlainKernel}, {@link View} or {@link Decomposable} beside
 * it, one class makes the op work on every device and in constant folding; with {@link
 * Differentiable}, in training too.
 */
@ConsumerType
public interface OpDefinition extends Extension {
  /** Returns the op and the first opset covered. It covers later ones until another takes over. */
  OpId id();

  /**
   * Checks the operands, and returns a type for each of the node's outputs. Types beyond those are
   * ignored.
   *
   * <p>It is called while compiling, when shapes may be partly unknown, and for a dynamic node
   * again as it runs, when all inputs are known.
   */
  List<ValueType> infer(Operands operands);

  /** Does the same with the other ops at hand, for an op whose types follow from a subgraph. */
  default List<ValueType> infer(Operands operands, OpCatalog ops) {
    return infer(operands);
  }

  /** Returns whether running the op does more than compute its outputs, so it is never pruned. */
  default boolean hasSideEffects() {
    return false;
  }

  /** Returns whether the outputs follow from the operands alone, so it may be folded or merged. */
  default boolean isPure() {
    return !hasSideEffects();
  }

  /** Returns the op's {@linkplain OpId#qualifiedName qualified name}. */
  @Override
  default String name() {
    return id().qualifiedName();
  }
}
