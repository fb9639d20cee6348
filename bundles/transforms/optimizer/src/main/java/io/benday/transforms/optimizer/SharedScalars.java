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
import java.util.Map;
import java.util.function.Function;

/**
 * The rank-0 values that all weights' updates share. They are computed once a step, in float64: 1 -
 * 0.999 keeps only four good digits in float32.
 */
final class SharedScalars extends Emitter {
  private record Key(String name, DataType dataType) {}

  private final Graph graph;
  private final TrainingGoal goal;
  private final Map<Key, Value> made = new HashMap<>();
  private final Map<String, Value> states = new HashMap<>();

  SharedScalars(Compilation compilation, TrainingGoal goal) {
    super(
        compilation.ops(),
        compilation.graph(),
        Settings.DEFAULT.withRole(Role.UPDATE),
        "optimizer");
    this.graph = compilation.graph();
    this.goal = goal;
  }

  Value named(String name, DataType dataType, Function<SharedScalars, Value> formula) {
    return made.computeIfAbsent(
        new Key(name, dataType),
        _ -> {
          Value exact = formula.apply(this);
          return dataType == DataType.FLOAT64 ? exact : cast(exact, dataType);
        });
  }

  /** A hyper-parameter is state that no update writes, so the session can change it. */
  Value hyper(String name) {
    Double first = goal.hyperParameters().get(name);
    if (first == null) {
      throw new InvalidInputException(goal.updateRule() + " needs a value for " + name);
    }
    return states.computeIfAbsent(
        name, _ -> graph.addState(TrainingGoal.hyperParameterName(name), float64(first)));
  }

  /** Returns this step's number, counted from 1. */
  Value stepNumber() {
    return states.computeIfAbsent(
        goal.updateRule() + ".steps___",
        name -> {
          Value taken = graph.addState(name, float64(0));
          Value number = add(taken, constant(float64(1)));
          graph.addUpdate(taken, number);
          return number;
        });
  }

  /** Returns 0 in the first step, and 1 from then on. */
  Value isPastFirstStep() {
    return cast(apply("Greater", stepNumber(), constant(float64(1))), DataType.FLOAT64);
  }

  Value oneMinus(Value value) {
    return sub(constant(float64(1)), value);
  }

  private static Tensor float64(double value) {
    return Tensor.scalar(DataType.FLOAT64, value);
  }
}
