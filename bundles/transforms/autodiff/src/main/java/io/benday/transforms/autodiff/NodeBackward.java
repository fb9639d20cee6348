package io.benday.transforms.autodiff;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.GradientFlow;
import io.benday.op.OpCatalog;

/** Applies one node's gradient rule. */
final class NodeBackward extends Backward {
  private final OpCatalog ops;
  private final ActiveRegion region;
  private final Gradients gradients;

  NodeBackward(OpCatalog ops, Graph graph, Node forward, ActiveRegion region, Gradients gradients) {
    super(ops, graph, forward);
    this.ops = ops;
    this.region = region;
    this.gradients = gradients;
  }

  void run(Differentiable rule) {
    ops.consult(
        node(),
        () -> {
          rule.differentiate(this);
          return this;
        });
  }

  @Override
  public boolean hasOutputGradient(int output) {
    return output < outputCount() && gradients.has(output(output));
  }

  @Override
  public Value outputGradient(int output) {
    return gradients.orZeros(output(output), this);
  }

  @Override
  public boolean needs(int input) {
    return GradientFlow.flowsTo(ops, node(), input) && region.values().contains(input(input));
  }

  @Override
  public void contribute(int input, Value gradient) {
    if (!needs(input)) {
      return;
    }
    Value value = input(input);
    Value summed = sumLike(gradient, value);
    if (!summed.type().isCompatibleWith(value.type())) {
      throw new IllegalStateException("a gradient of type " + summed.type() + " for " + value);
    }
    gradients.add(value, summed, this);
  }
}
