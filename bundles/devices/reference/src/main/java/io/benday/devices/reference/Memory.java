package io.benday.devices.reference;

import io.benday.device.State;
import io.benday.error.RunFailedException;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.tensor.Datum;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The live values of one run. It takes in-place marks at their word: views share memory and
 * modifiers write through them. Reading what has been written over is an error, which makes this
 * device the check on the constraints that go with the marks.
 */
final class Memory {
  private final State state;
  private final Evaluator evaluator;
  private final Map<Value, Datum> unshared = new HashMap<>();
  private final Map<Value, Cells> shared = new HashMap<>();
  private int writes;

  Memory(State state, Evaluator evaluator) {
    this.state = state;
    this.evaluator = evaluator;
  }

  void bind(List<Value> values, List<Datum> data) {
    for (int index = 0; index < values.size(); index++) {
      unshared.put(values.get(index), data.get(index));
    }
  }

  void drop(Value value) {
    unshared.remove(value);
    shared.remove(value);
  }

  void run(Node node, Sharing sharing) {
    switch (sharing) {
      case Sharing.None _ -> bind(node.outputs(), evaluate(node, 0));
      case Sharing.Viewing(List<ElementMap> maps) -> {
        Cells source = cellsOf(node.input(0));
        for (int output = 0; output < maps.size(); output++) {
          shared.put(node.output(output), source.view(maps.get(output)));
        }
      }
      case Sharing.Assembling(List<ElementMap> placements) ->
          shared.put(node.output(0), assemble(node, placements));
      case Sharing.Overwriting(int input) -> {
        bind(node.outputs(), evaluate(node, 0));
        Tensor result = (Tensor) Objects.requireNonNull(unshared.remove(node.output(0)));
        Buffer.Write write = new Buffer.Write(node, ++writes);
        shared.put(node.output(0), cellsOf(node.input(input)).overwrite(result, write));
      }
    }
  }

  Datum read(Value value) {
    Cells cells = shared.get(value);
    if (cells == null) {
      return switch (value.kind()) {
        case CONSTANT -> value.initializer().orElseThrow();
        case VARIABLE, STATE -> state.writable(value);
        case INPUT, CAPTURE, RESULT -> Objects.requireNonNull(unshared.get(value), value.name());
      };
    }
    Buffer.Write spoiler = cells.spoiler().orElse(null);
    if (spoiler != null) {
      throw new RunFailedException(
          ("'%s' is needed after %s has written over it in place; constrain its readers to run"
                  + " first, or do not use %s")
              .formatted(value.name(), spoiler.node(), spoiler.node().typeName()));
    }
    return cells.read(value.tensorType());
  }

  /** The data of the leading {@code blank} inputs is not read, but given as zeros. */
  private List<Datum> evaluate(Node node, int blank) {
    List<@Nullable Datum> operands = new ArrayList<>();
    for (Value input : node.operands()) {
      operands.add(
          input == null
              ? null
              : operands.size() < blank ? Tensor.zeros(input.tensorType()) : read(input));
    }
    return evaluator.evaluate(node, operands);
  }

  private Cells assemble(Node node, List<ElementMap> placements) {
    long size = node.output(0).shape().size();
    boolean padded = placements.stream().mapToLong(map -> map.shape().size()).sum() < size;
    ListedCells whole =
        padded
            ? Cells.of((Tensor) evaluate(node, placements.size()).getFirst(), true).listed()
            : new ListedCells(size);
    for (int input = 0; input < placements.size(); input++) {
      whole.place(cellsOf(node.input(input)), placements.get(input));
    }
    return whole;
  }

  /** What outlasts the run is never shared: each user of it has a buffer of its own. */
  private Cells cellsOf(Value value) {
    Cells cells = shared.get(value);
    if (cells == null) {
      cells = Cells.of((Tensor) read(value), false);
      if (unshared.remove(value) != null) {
        shared.put(value, cells);
      }
    }
    return cells;
  }
}
