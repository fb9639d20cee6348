package io.benday.ops.graphcore;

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
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * A forward LSTM over [steps, batch, features]. Its weights are [4, features + hidden, hidden], and
 * the optional biases [4, hidden], for the forget gate, input gate, candidate and output gate. The
 * optional first state stacks the hidden state and the memory. It gives the hidden states, or only
 * the last unless {@code output_full_sequence}, and the last memory.
 */
@Component(service = OpDefinition.class)
public final class Lstm extends GraphcoreOp implements Decomposable {
  private static final int WEIGHTS = 1;
  private static final int BIASES = 2;
  private static final int FIRST_STATE = 3;
  private static final int LENGTHS = 4;

  public Lstm() {
    super("LSTM");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    require(operands, 0, "the input", Shape.ofRank(3));
    require(operands, WEIGHTS, "the weights", Shape.of(4, Shape.UNKNOWN, Shape.UNKNOWN));
    long hidden = operands.shape(WEIGHTS).dim(2);
    Shape state = Shape.of(x.shape().dimOrUnknown(1), hidden);
    require(operands, WEIGHTS, "the weights", Shape.of(4, x.shape().dim(2) + hidden, hidden));
    require(operands, BIASES, "the biases", Shape.of(4, hidden));
    require(operands, FIRST_STATE, "the initial state", Shape.of(2).concat(state));
    Shape result = givesAllSteps(operands) ? x.shape().slice(0, 1).concat(state) : state;
    return List.of(x.withShape(result), x.withShape(state));
  }

  private static void require(Operands operands, int input, String name, Shape expected) {
    if (operands.has(input) && !operands.shape(input).isCompatibleWith(expected)) {
      throw operands.invalid(
          "%s must have shape %s, not %s".formatted(name, expected, operands.shape(input)));
    }
  }

  private static boolean givesAllSteps(Operands operands) {
    return operands.attributes().getFlag("output_full_sequence", true);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    long features = parts.shape(0).dim(2);
    long hidden = parts.shape(WEIGHTS).dim(2);
    Value byGate = parts.transpose(inStandardOrder(parts, WEIGHTS), 0, 2, 1);
    List<Value> weights =
        parts
            .op(
                "Split",
                parts.reshape(byGate, 1, 4 * hidden, features + hidden),
                parts.longs(features, hidden))
            .with("axis", 2)
            .outputs(2);
    List<Value> results =
        parts
            .op(
                "LSTM",
                parts.input(0),
                weights.get(0),
                weights.get(1),
                parts.has(BIASES) ? biases(parts, hidden) : null,
                parts.has(LENGTHS) ? parts.cast(parts.input(LENGTHS), DataType.INT32) : null,
                firstState(parts, 0),
                firstState(parts, 1))
            .with("hidden_size", hidden)
            .outputs(3);
    return List.of(
        givesAllSteps(parts)
            ? squeeze(parts, results.get(0), 1)
            : squeeze(parts, results.get(1), 0),
        squeeze(parts, results.get(2), 0));
  }

  /** The standard op's order is input gate, output gate, forget gate, candidate. */
  private static Value inStandardOrder(Expansion parts, int input) {
    return parts.apply("Gather", parts.input(input), parts.longs(1, 3, 0, 2));
  }

  /** The standard op has a second set of biases, which here are zeros. */
  private static Value biases(Expansion parts, long hidden) {
    Value row = parts.reshape(inStandardOrder(parts, BIASES), 1, 4 * hidden);
    return parts.apply("Pad", row, parts.longs(0, 0, 0, 4 * hidden));
  }

  private static @Nullable Value firstState(Expansion parts, long which) {
    return parts.has(FIRST_STATE)
        ? parts.apply("Gather", parts.input(FIRST_STATE), parts.longs(which))
        : null;
  }

  private static Value squeeze(Emitter emitter, Value x, long axis) {
    return emitter.apply("Squeeze", x, emitter.longs(axis));
  }
}
