package io.benday.transforms.optimizer;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One weight's update as its rule sees it, with an emitter for the ops. */
final class Step extends Emitter {
  private final Graph graph;
  private final TrainingGoal goal;
  private final SharedScalars scalars;
  private final Zeros zeros;
  private final Value weight;
  private final Value gradient;

  Step(
      Compilation compilation,
      TrainingGoal goal,
      SharedScalars scalars,
      Zeros zeros,
      Value weight,
      Value gradient) {
    super(compilation.ops(), compilation.graph(), beside(gradient), "update of " + weight.name());
    this.graph = compilation.graph();
    this.goal = goal;
    this.scalars = scalars;
    this.zeros = zeros;
    this.weight = weight;
    this.gradient = gradient;
  }

  /** A weight is updated where its gradient was computed. */
  private static Settings beside(Value gradient) {
    return gradient.producer().map(Node::settings).orElse(Settings.DEFAULT).withRole(Role.UPDATE);
  }

  Value weight() {
    return weight;
  }

  Value gradient() {
    return gradient;
  }

  /** Returns the gradient of the loss plus that of an L2 penalty, if there is weight decay. */
  Value decayedGradient() {
    return uses("weight_decay") ? add(gradient, mul(weight, hyper("weight_decay"))) : gradient;
  }

  /** Returns whether a hyper-parameter or a variant of the rule is switched on. */
  boolean uses(String name) {
    return goal.hyperParameters().containsKey(name) || goal.ruleVariants().contains(name);
  }

  /** Returns a hyper-parameter in the weight's element type. */
  Value hyper(String name) {
    return scalar(name, shared -> shared.hyper(name));
  }

  /** Returns a formula's value in the weight's element type. Its name lets all weights share it. */
  Value scalar(String name, Function<SharedScalars, Value> formula) {
    return scalars.named(name, weight.dataType(), formula);
  }

  /**
   * Keeps a tensor like the weight from step to step, starting at zero.
   *
   * @param next computes this step's value from the last one
   * @return this step's value
   */
  Value advance(String name, UnaryOperator<Value> next) {
    String stateName = goal.updateRule() + "." + name + "___" + weight.name();
    Value last = graph.addState(stateName, zeros.like(weight));
    Value current = next.apply(last);
    graph.addUpdate(last, current);
    return current;
  }
}
