package io.benday.transforms.optimizer;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The rank-0 values of the weights' updates. A formula that several weights ask for is emitted
 * once. They are float64, because 1 - 0.999 keeps only four good digits in float32.
 */
final class SharedScalars {
  private record Formula(Object function, List<?> arguments) {}

  private final Graph graph;
  private final TrainingGoal goal;
  private final Emitter emitter;
  private final Map<Formula, Value> made = new HashMap<>();

  SharedScalars(Compilation compilation, TrainingGoal goal) {
    this.graph = compilation.graph();
    this.goal = goal;
    this.emitter =
        new Emitter(compilation.ops(), graph, Settings.DEFAULT.withRole(Role.UPDATE), "optimizer");
  }

  /** Takes a tensor of one element. */
  Scalar of(Value single) {
    boolean isRankZero = single.shape().isRanked() && single.shape().rank() == 0;
    return new Scalar(this, as(DataType.FLOAT64, isRankZero ? single : emitter.reshape(single)));
  }

  Value as(DataType type, Value value) {
    return value.dataType() == type
        ? value
        : once(new Formula(type, List.of(value)), () -> emitter.cast(value, type));
  }

  Scalar number(double number) {
    return of(once(new Formula(number, List.of()), () -> emitter.constant(float64(number))));
  }

  Scalar compute(String onnxType, Value... inputs) {
    return new Scalar(
        this, once(new Formula(onnxType, List.of(inputs)), () -> emitter.apply(onnxType, inputs)));
  }

  /** A hyper-parameter is a constant, or state that the session alone writes. */
  Optional<Scalar> findHyper(String key) {
    return Optional.ofNullable(goal.hyperParameters().get(key))
        .map(
            first ->
                goal.constantHyperParameters().contains(key)
                    ? number(first)
                    : state(TrainingGoal.hyperParameterName(key), first));
  }

  Scalar hyper(String key) {
    return findHyper(key)
        .orElseThrow(
            () -> new InvalidInputException(goal.updateRule() + " needs a value for " + key));
  }

  /** Returns what the state of this name held when the run began. */
  Scalar state(String name, double first) {
    return of(graph.findValue(name).orElseGet(() -> graph.addState(name, float64(first))));
  }

  /** Has a {@link #state} take another value after the run. */
  void update(Scalar state, Scalar next) {
    once(
        new Formula("update", List.of(state.value())),
        () -> {
          graph.addUpdate(state.value(), next.value());
          return next.value();
        });
  }

  /** Returns the number of this step among the rule's, counted from 1. */
  Scalar stepNumber() {
    Scalar taken = state(goal.updateRule() + ".steps___", 0);
    Scalar number = taken.plus(number(1));
    update(taken, number);
    return number;
  }

  private Value once(Formula formula, Supplier<Value> emit) {
    return made.computeIfAbsent(formula, _ -> emit.get());
  }

  private static Tensor float64(double value) {
    return Tensor.scalar(DataType.FLOAT64, value);
  }
}
