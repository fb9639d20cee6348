package io.benday.ops.control;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Runs {@code body} on its state and on one slice of each of the last {@code num_scan_inputs}
 * inputs at a time, and stacks what it gives beyond the next state. Each scanned input and output
 * has an axis and a direction of its own.
 */
@Component(service = OpDefinition.class)
public final class Scan extends SpelledAsLoop {
  static final String SCANNED = "num_scan_inputs";
  static final String INPUT_DIRECTIONS = "scan_input_directions";

  @Override
  public OpId id() {
    return OpId.onnx("Scan").since(9);
  }

  @Override
  void check(Operands operands) {
    checkBody(operands, operands.inputCount());
  }

  static void checkBody(Operands operands, int inputs) {
    long scanned = operands.attributes().getInt(SCANNED);
    if (scanned < 1 || scanned > inputs) {
      throw operands.invalid(
          "%s must lie from 1 to %d, but is %d".formatted(SCANNED, inputs, scanned));
    }
    requireInputs(operands, LoopForm.BODY, inputs);
    int outputs = operands.attributes().getGraph(LoopForm.BODY).outputs().size();
    if (outputs < inputs - scanned) {
      throw operands.invalid(
          "the body takes %d states, but has %d outputs".formatted(inputs - scanned, outputs));
    }
    requireOutputs(operands, outputs);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    int scanned = (int) parts.attributes().getInt(SCANNED);
    int states = parts.inputCount() - scanned;
    long[] axes = oneEach(parts, "scan_input_axes", scanned);
    long[] directions = oneEach(parts, INPUT_DIRECTIONS, scanned);

    ForLoop loop = new ForLoop(parts);
    List<Value> inputs =
        new ArrayList<>(inputs(parts, 0, states).stream().map(loop::carry).toList());
    List<Value> lengths = new ArrayList<>();
    for (int scan = 0; scan < scanned; scan++) {
      Value input = parts.input(states + scan);
      lengths.add(ForLoop.lengthOf(parts, input, axes[scan]));
      inputs.add(loop.slice(directed(parts, input, axes[scan], directions[scan]), axes[scan]));
    }
    List<Value> results =
        loop.emit(ForLoop.longest(parts, lengths), loop.inline(parts.node(), inputs));
    return joined(
        results.subList(0, states), arranged(parts, results.subList(states, results.size())));
  }

  private static List<Value> arranged(Expansion parts, List<Value> stacks) {
    long[] axes = oneEach(parts, "scan_output_axes", stacks.size());
    long[] directions = oneEach(parts, "scan_output_directions", stacks.size());
    return IntStream.range(0, stacks.size())
        .mapToObj(
            scan ->
                withFirstAxisAt(
                    parts, directed(parts, stacks.get(scan), 0, directions[scan]), axes[scan]))
        .toList();
  }

  private static long[] oneEach(Operands operands, String attribute, int count) {
    long[] values = operands.attributes().findInts(attribute).orElse(new long[count]);
    if (values.length != count) {
      throw operands.invalid(
          "%s must have %d entries, but has %d".formatted(attribute, count, values.length));
    }
    return values;
  }

  private static Value directed(Expansion parts, Value tensor, long axis, long direction) {
    if (direction != 0 && direction != 1) {
      throw parts.invalid("a direction must be 0 or 1, but is " + direction);
    }
    return direction == 0
        ? tensor
        : parts.apply(
            "Slice",
            tensor,
            parts.longs(-1),
            parts.longs(Long.MIN_VALUE),
            parts.longs(axis),
            parts.longs(-1));
  }

  private static Value withFirstAxisAt(Emitter emitter, Value stack, long axis) {
    if (axis == 0) {
      return stack;
    }
    int place = stack.shape().axis(axis);
    long[] order = new long[stack.shape().rank()];
    Arrays.setAll(order, index -> index == place ? 0 : index < place ? index + 1 : index);
    return emitter.transpose(stack, order);
  }
}
