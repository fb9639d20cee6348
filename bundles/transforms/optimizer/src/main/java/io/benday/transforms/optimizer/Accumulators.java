package io.benday.transforms.optimizer;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.ValueType;
import java.util.List;

/**
 * The state that carries gradients and the loss from micro-batch to micro-batch. Each holds the
 * weighted mean so far, which unlike a sum has the size of one gradient.
 */
final class Accumulators {
  private final Compilation compilation;
  private final TrainingGoal goal;
  private final Graph graph;
  private final SharedScalars scalars;
  private final Zeros zeros;
  private final Scalar weight;
  private final Scalar loss;

  Accumulators(Compilation compilation, TrainingGoal goal, SharedScalars scalars, Zeros zeros) {
    this.compilation = compilation;
    this.goal = goal;
    this.graph = compilation.graph();
    this.scalars = scalars;
    this.zeros = zeros;
    this.weight = scalars.state(TrainingGoal.ACCUMULATED_WEIGHT, 0);
    this.loss = scalars.state(TrainingGoal.accumulatorName(goal.unscaledLoss()), 0);
  }

  /** Adds this micro-batch. The first one selects zeros, since 0 times a stale NaN is NaN. */
  void add(List<GradientOutput> gradients) {
    Scalar added = output(TrainingGoal.LOSS_WEIGHT);
    Scalar total = weight.plus(added);
    Scalar share = added.over(total.apply("Max", scalars.number(1)));
    Value isEmpty = weight.apply("Equal", scalars.number(0)).value();
    scalars.update(weight, total);
    Scalar earlierLoss = scalars.compute("Where", isEmpty, scalars.number(0).value(), loss.value());
    scalars.update(
        loss, earlierLoss.times(share.oneMinus()).plus(output(goal.unscaledLoss()).times(share)));
    for (GradientOutput each : gradients) {
      WeightEmitter emitter =
          new WeightEmitter(compilation, each.variable().name(), each.gradient());
      Value mean = accumulator(each.variable());
      Value earlier = emitter.apply("Where", isEmpty, emitter.scalarLike(mean, 0), mean);
      graph.addUpdate(
          mean,
          emitter.add(
              emitter.times(earlier, share.oneMinus()),
              emitter.times(emitter.widened(each.gradient()), share)));
    }
  }

  /** Makes outputs of the whole batch's loss and weight, and returns its gradients. */
  List<GradientOutput> drain() {
    graph.addOutput(goal.unscaledLoss(), loss.value(), ValueType.unknown());
    graph.addOutput(TrainingGoal.LOSS_WEIGHT, weight.value(), ValueType.unknown());
    scalars.update(weight, scalars.number(0));
    return graph.sources(Value.Kind.VARIABLE).stream()
        .map(variable -> new GradientOutput(variable, accumulator(variable)))
        .toList();
  }

  private Value accumulator(Value variable) {
    String name = TrainingGoal.accumulatorName(TrainingGoal.gradientName(variable.name()));
    return graph.addState(name, zeros.like(variable));
  }

  private Scalar output(String name) {
    return scalars.of(graph.findOutput(name).orElseThrow().value());
  }
}
