package io.benday.ops.training;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * One step of an optimizer, on any number of weights. The inputs are the learning rate, the count
 * of steps so far, all weights, all gradients, and then each kind of state for all weights. The
 * outputs are the new weights and the new state, in the same order.
 */
abstract class OptimizerStep implements OpDefinition, Decomposable {
  static final String DOMAIN = "ai.onnx.preview.training";

  private static final int RATE = 0;
  private static final int STEP = 1;
  private static final int FIRST_WEIGHT = 2;

  /** Updates one weight. */
  interface Rule {
    /** Returns the new weight, then its new state. The gradient includes the weight's decay. */
    List<Value> apply(Value weight, Value gradient, List<Value> state);
  }

  /** Returns how many tensors of state each weight has. */
  abstract int stateCount();

  /** Emits what all weights share, from a rate and a step that are float64 scalars. */
  abstract Rule rule(Expansion parts, Value rate, Value step);

  @Override
  public List<ValueType> infer(Operands operands) {
    int weights = weightCount(operands);
    for (TensorType scalar : List.of(operands.floating(RATE), operands.integer(STEP))) {
      if (scalar.isStatic() && scalar.shape().size() != 1) {
        throw operands.invalid("the rate and the step must be scalars, but one is " + scalar);
      }
    }
    List<ValueType> types = new ArrayList<>();
    for (int output = 0; output < weights * (1 + stateCount()); output++) {
      int weight = FIRST_WEIGHT + output % weights;
      DataType type = operands.floating(weight).dataType();
      Shape shape = operands.shape(weight);
      for (int input = weight + weights; input < operands.inputCount(); input += weights) {
        // A new weight reads all of its state, while each new state reads only its old self.
        if (output < weights
            || input == weight + weights
            || input == FIRST_WEIGHT + weights + output) {
          shape = shape.broadcast(operands.typed(input, type).shape());
        }
      }
      types.add(new TensorType(type, shape));
    }
    return types;
  }

  @Override
  public final List<Value> decompose(Expansion parts) {
    int weights = weightCount(parts);
    Rule rule = rule(parts, number(parts, RATE), number(parts, STEP));
    double decay = parts.attributes().getFloat("norm_coefficient", 0);
    Value[] results = new Value[weights * (1 + stateCount())];
    for (int index = 0; index < weights; index++) {
      List<Value> own = new ArrayList<>();
      for (int input = FIRST_WEIGHT + index; input < parts.inputCount(); input += weights) {
        own.add(parts.input(input));
      }
      Value gradient = parts.add(parts.scale(own.get(0), decay), own.get(1));
      List<Value> updated = rule.apply(own.get(0), gradient, own.subList(2, own.size()));
      for (int kind = 0; kind < updated.size(); kind++) {
        results[kind * weights + index] = updated.get(kind);
      }
    }
    return List.of(results);
  }

  /** Multiplies a value by a float64 scalar, and keeps the value's type. */
  static Value times(Emitter emitter, Value value, Value scalar) {
    return emitter.mul(value, emitter.cast(scalar, value.dataType()));
  }

  /** Returns one value at step 0, and another after it. */
  static Value byStep(Emitter emitter, Value step, Value atFirst, Value later) {
    return emitter.apply(
        "Where", emitter.apply("Greater", step, emitter.scalarLike(step, 0)), later, atFirst);
  }

  /** Returns weight - rate * direction / (sqrt(squares) + epsilon). */
  static Value adaptiveStep(
      Expansion parts, Value weight, Value rate, Value direction, Value squares) {
    Value epsilon = parts.scalarLike(weight, parts.attributes().getFloat("epsilon", 1e-6f));
    Value scale = parts.add(parts.apply("Sqrt", squares), epsilon);
    return parts.sub(weight, parts.div(times(parts, direction, rate), scale));
  }

  private static Value number(Expansion parts, int input) {
    return parts.reshape(parts.cast(parts.input(input), DataType.FLOAT64));
  }

  private int weightCount(Operands operands) {
    int each = 2 + stateCount();
    int tensors = operands.inputCount() - FIRST_WEIGHT;
    if (tensors < each || tensors % each != 0) {
      throw operands.invalid(
          "it takes a rate, a step and %d inputs for each weight, but has %d inputs"
              .formatted(each, operands.inputCount()));
    }
    return tensors / each;
  }
}
