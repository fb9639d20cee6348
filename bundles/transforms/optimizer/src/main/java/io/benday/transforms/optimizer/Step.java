package io.benday.transforms.optimizer;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import java.util.function.UnaryOperator;

/**
 * One weight's update as its rule sees it, with an emitter for the ops. A device can fuse the
 * update into one pass, in place, if the rule reads no old state after it has made the new one.
 */
final class Step extends WeightEmitter {
  final SharedScalars scalars;
  private final Graph graph;
  private final TrainingGoal goal;
  private final Zeros zeros;
  private final Value variable;
  private final Value weight;
  private Value gradient;

  Step(
      Compilation compilation,
      TrainingGoal goal,
      SharedScalars scalars,
      Zeros zeros,
      Value variable,
      Value gradient) {
    super(compilation, variable.name(), gradient);
    this.graph = compilation.graph();
    this.goal = goal;
    this.scalars = scalars;
    this.zeros = zeros;
    this.variable = variable;
    this.weight = widened(variable);
    this.gradient = widened(gradient);
  }

  void update(UpdateRule rule) {
    graph.addUpdate(variable, as(variable.dataType(), rule.nextWeight(this)));
  }

  Value weight() {
    return weight;
  }

  Value gradient() {
    return gradient;
  }

  void scaleGradient(Scalar factor) {
    gradient = times(gradient, factor);
  }

  /** Returns the gradient of the loss plus that of an L2 penalty, if there is weight decay. */
  Value decayedGradient() {
    return plusDecay(gradient);
  }

  Value plusDecay(Value direction) {
    return uses("weight_decay") ? add(direction, times(weight, hyper("weight_decay"))) : direction;
  }

  /** Returns whether a hyper-parameter or a variant of the rule is switched on for this weight. */
  boolean uses(String name) {
    return goal.hyperParameters().containsKey(keyOf(name)) || goal.ruleVariants().contains(name);
  }

  String keyOf(String hyperParameter) {
    return goal.hyperParameterKey(hyperParameter, variable.name());
  }

  Scalar hyper(String name) {
    return scalars.hyper(keyOf(name));
  }

  Scalar learningRate() {
    Scalar base = hyper("lr");
    return scalars.findHyper(TrainingGoal.SCHEDULE_FACTOR).map(base::times).orElse(base);
  }

  /** Returns the weight, moved against a direction. */
  Value descend(Value direction, Scalar rate) {
    return sub(weight, times(direction, rate));
  }

  /** Returns a tensor like the weight as the last step left it, and zeros in the first. */
  Value state(String name) {
    String stateName = goal.updateRule() + "." + name + "___" + variable.name();
    return graph
        .findValue(stateName)
        .orElseGet(() -> graph.addState(stateName, zeros.like(variable)));
  }

  /** Computes a {@link #state}'s new value from its last, and returns it. */
  Value advance(String name, UnaryOperator<Value> next) {
    Value last = state(name);
    Value current = next.apply(last);
    graph.addUpdate(last, current);
    return current;
  }

  /** Advances a mean that keeps a share, which a hyper-parameter gives, of its last value. */
  Value movingMean(String name, String keptShare, Value sample) {
    Scalar kept = hyper(keptShare);
    return advance(name, last -> add(times(last, kept), times(sample, kept.oneMinus())));
  }

  /** Returns the share of a moving mean that is made of samples, and not of its first zero. */
  Scalar biasCorrection(String keptShare) {
    return uses("no_bias_correction")
        ? scalars.number(1)
        : hyper(keptShare).apply("Pow", scalars.stepNumber()).oneMinus();
  }
}
