package io.benday.ops.control;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.Known;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Stochastic;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An op that runs subgraphs. Its types follow from theirs, and it draws if they do. */
abstract class ControlOp implements OpDefinition, Stochastic {

  /** Refuses a node whose subgraphs and operands do not fit each other. */
  abstract void check(Operands operands);

  /** Returns the types of the outputs, which hold for every path and every number of trips. */
  abstract List<ValueType> resultTypes(Operands operands, OpCatalog ops);

  /** Does what {@link #draw} does, for a node that holds a random op at some depth. */
  abstract List<Value> keyed(Expansion parts, Supplier<Value> key, boolean training);

  @Override
  public final List<ValueType> infer(Operands operands) {
    check(operands);
    return Collections.nCopies(operands.outputCount(), ValueType.unknown());
  }

  /** A node that is running is about to learn its types from the data. */
  @Override
  public final List<ValueType> infer(Operands operands, OpCatalog ops) {
    List<ValueType> unknown = infer(operands);
    return operands instanceof Invocation ? unknown : resultTypes(operands, ops);
  }

  @Override
  public final List<Value> draw(Expansion parts, Supplier<Value> key, boolean training) {
    return holdsRandomOp(parts.ops(), parts.node()) ? keyed(parts, key, training) : List.of();
  }

  private static boolean holdsRandomOp(OpCatalog ops, Node owner) {
    return owner.subgraphs().values().stream()
        .flatMap(subgraph -> subgraph.nodes().stream())
        .anyMatch(
            node ->
                node.subgraphs().isEmpty()
                    ? ops.definition(node) instanceof Stochastic
                    : holdsRandomOp(ops, node));
  }

  static List<Known> captured(Operands operands) {
    return operands.node().captures().stream().map(Known::of).toList();
  }

  static int inputCount(Graph subgraph) {
    return subgraph.parameters().size() - subgraph.captures().size();
  }

  static void requireInputs(Operands operands, String attribute, int given) {
    int taken = inputCount(operands.attributes().getGraph(attribute));
    if (taken != given) {
      throw operands.invalid(
          "'%s' has %d inputs, but is given %d".formatted(attribute, taken, given));
    }
  }

  /** Refuses what is not, and cannot turn out to be, a single element of that type. */
  static void requireSingle(ValueType type, DataType expected, String role) {
    if (!type.isCompatibleWith(new TensorType(expected, Shape.UNRANKED))
        || (type instanceof TensorType tensor && tensor.isStatic() && tensor.shape().size() != 1)) {
      throw new InvalidModelException(
          "the %s must have one element of type %s, but is %s".formatted(role, expected, type));
    }
  }

  static void setOutputs(Invocation call, List<Datum> results) {
    for (int output = 0; output < call.outputCount(); output++) {
      call.setOutput(output, results.get(output));
    }
  }

  static void requireOutputs(Operands operands, int given) {
    if (operands.outputCount() > given) {
      throw operands.invalid(
          "it has %d outputs, but its subgraph gives %d".formatted(operands.outputCount(), given));
    }
  }

  static <T> List<T> joined(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }
}
