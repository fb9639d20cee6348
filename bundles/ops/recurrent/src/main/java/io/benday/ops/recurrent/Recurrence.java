package io.benday.ops.recurrent;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What RNN, GRU and LSTM share: their operands, and how they unroll. Each gives only its {@link
 * Cell}, and gets its kernels and its gradient from the ops that a step is spelled in.
 */
abstract class Recurrence implements OpDefinition, Decomposable {
  static final int X = 0;
  static final int INPUT_WEIGHTS = 1;
  static final int RECURRENT_WEIGHTS = 2;
  static final int BIAS = 3;
  static final int LENGTHS = 4;
  static final int INITIAL_STATES = 5;

  private final int gates;
  private final int states;
  private final List<String> defaultActivations;

  Recurrence(int gates, int states, String... defaultActivations) {
    this.gates = gates;
    this.states = states;
    this.defaultActivations = List.of(defaultActivations);
  }

  /** Prepares what all the steps of one direction share. */
  abstract Cell cell(Layer layer);

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.floating(X).dataType();
    Sizes sizes = Sizes.of(operands);
    long directions = sizes.directions();
    long width = sizes.hiddenTimes(gates);
    require(operands, INPUT_WEIGHTS, "W", type, Shape.of(directions, width, sizes.input()));
    require(operands, RECURRENT_WEIGHTS, "R", type, Shape.of(directions, width, sizes.hidden()));
    allow(operands, BIAS, "B", type, Shape.of(directions, sizes.hiddenTimes(2 * gates)));
    allow(operands, LENGTHS, "sequence_lens", DataType.INT32, Shape.of(sizes.batch()));
    for (int state = 0; state < states; state++) {
      allow(operands, INITIAL_STATES + state, "an initial state", type, sizes.state());
    }
    Activation.of(operands, defaultActivations);
    if (operands.attributes().getFloat("clip", 1) <= 0) {
      throw operands.invalid(
          "clip must be positive, but is " + operands.attributes().getFloat("clip"));
    }
    List<ValueType> types = new ArrayList<>(List.of(new TensorType(type, sizes.output())));
    types.addAll(Collections.nCopies(states, new TensorType(type, sizes.state())));
    return types;
  }

  /** Checks an optional input. */
  static void allow(Operands operands, int input, String name, DataType type, Shape expected) {
    if (operands.has(input)) {
      require(operands, input, name, type, expected);
    }
  }

  private static void require(
      Operands operands, int input, String name, DataType type, Shape expected) {
    Shape actual = operands.typed(input, type).shape();
    if (!actual.isCompatibleWith(expected)) {
      throw operands.invalid(
          "%s must have shape %s for an input of shape %s, but has shape %s"
              .formatted(name, expected, operands.shape(X), actual));
    }
  }

  @Override
  public final List<Value> decompose(Expansion parts) {
    Sizes sizes = Sizes.of(parts);
    Steps steps = new Steps(parts, sizes);
    if (steps.count() == 0) {
      return steps.noResults(states);
    }
    Value rows = steps.inputRows();
    List<Direction> directions = Direction.of(parts);
    List<Activation> activations = Activation.of(parts, defaultActivations);
    List<List<Value>> results = new ArrayList<>();
    for (int index = 0; index < directions.size(); index++) {
      int first = index * defaultActivations.size();
      Layer layer =
          new Layer(parts, index, activations.subList(first, first + defaultActivations.size()));
      List<Value> initial = new ArrayList<>();
      for (int state = 0; state < states; state++) {
        int input = INITIAL_STATES + state;
        initial.add(
            parts.has(input) ? layer.share(input, sizes.directionAxis()) : steps.zeroState());
      }
      results.add(unroll(steps, rows, layer, directions.get(index), initial));
    }
    return steps.join(results);
  }

  /** Returns the hidden states of all steps, and then the last states. */
  private List<Value> unroll(
      Steps steps, Value rows, Layer layer, Direction direction, List<Value> initial) {
    Cell cell = cell(layer);
    List<Value> projected =
        steps.split(layer.project(rows, layer.share(INPUT_WEIGHTS), cell.projectionBias()));
    Value[] hidden = new Value[steps.count()];
    List<Value> current = initial;
    for (int turn = 0; turn < hidden.length; turn++) {
      int step = direction == Direction.FORWARD ? turn : hidden.length - 1 - turn;
      current = steps.advance(step, current, cell.step(projected.get(step), current));
      hidden[step] = current.getFirst();
    }
    List<Value> results = new ArrayList<>(List.of(steps.stack(List.of(hidden))));
    current.forEach(state -> results.add(steps.last(state)));
    return results;
  }
}
