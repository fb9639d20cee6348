package io.benday.ops.control;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An op that is a Loop underneath, and takes its types, its keys and its gradient from that. */
abstract class SpelledAsLoop extends ControlOp implements Decomposable {

  @Override
  final List<ValueType> resultTypes(Operands operands, OpCatalog ops) {
    Node node = operands.node();
    Graph scratch = new Graph();
    List<@Nullable Value> inputs = new ArrayList<>();
    for (Value input : node.inputs()) {
      inputs.add(input == null ? null : twinOf(input, scratch));
    }
    Node twin =
        scratch.addNode(
            node.op(),
            node.attributes(),
            inputs,
            node.outputs().stream().map(output -> "output " + output.name()).toList());
    node.captures().forEach(capture -> twin.addCapture(twinOf(capture, scratch)));
    twin.outputs().forEach(scratch::addOutput);
    Expansion.expand(ops, scratch, twin, this::decompose);
    return scratch.outputs().stream().map(output -> output.value().type()).toList();
  }

  private static Value twinOf(Value value, Graph scratch) {
    String name = scratch.freshName("operand");
    return value
        .constant()
        .map(data -> scratch.addConstant(name, data))
        .orElseGet(() -> scratch.addInput(name, value.type()));
  }

  @Override
  final List<Value> keyed(Expansion parts, Supplier<Value> key, boolean training) {
    return decompose(parts);
  }

  static List<Value> inputs(Expansion parts, int from, int to) {
    return IntStream.range(from, to).mapToObj(parts::input).toList();
  }
}
