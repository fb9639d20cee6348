package io.benday.transforms.autodiff;

import io.benday.internal.compiler.GradientFlow;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies one node's gradient rule. */
final class NodeBackward extends Backward {
  private final OpCatalog ops;
  private final ActiveRegion region;
  private final Gradients gradients;
  private @Nullable Set<Value> passedOn;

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
    if (input >= node().operands().size()) {
      return false;
    }
    boolean flows =
        input < inputCount()
            ? GradientFlow.flowsTo(ops, node(), input)
            : passedOn().contains(operand(input));
    return flows && region.values().contains(operand(input));
  }

  private Set<Value> passedOn() {
    if (passedOn == null) {
      passedOn = Set.copyOf(GradientFlow.differentiableReads(ops, node()));
    }
    return passedOn;
  }

  private Value operand(int index) {
    return Objects.requireNonNull(node().operands().get(index));
  }

  @Override
  public void contribute(int input, Value gradient) {
    if (!needs(input)) {
      return;
    }
    Value value = operand(input);
    Value summed = sumLike(gradient, value);
    if (!summed.type().isCompatibleWith(value.type())) {
      throw new IllegalStateException("a gradient of type " + summed.type() + " for " + value);
    }
    gradients.add(value, summed, this);
  }

  @Override
  public List<Value> differentiate(
      Graph subgraph, Map<String, Value> outputGradients, List<Value> wanted) {

    Map<String, Value> byName = new HashMap<>();
    wanted.forEach(source -> byName.put(source.name(), source));
    Function<String, Value> result = name -> subgraph.findOutput(name).orElseThrow().value();
    ActiveRegion inner =
        SpellingOut.of(
            ops,
            subgraph,
            () ->
                ActiveRegion.between(
                    ops, subgraph, byName, outputGradients.keySet().stream().map(result).toList()));
    Emitter emitter = new Emitter(ops, subgraph, Settings.DEFAULT, node().name());
    Gradients sums = new Gradients();
    outputGradients.forEach(
        (name, gradient) -> {
          Value output = result.apply(name);
          sums.add(output, emitter.reshapeLike(gradient, output), emitter);
        });
    Autodiff.propagate(ops, subgraph, inner, sums);
    return wanted.stream().map(source -> sums.orZeros(source, emitter)).toList();
  }
}
