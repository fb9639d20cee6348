package io.benday.ops.control;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.Known;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.op.Unrollable;
import io.benday.plugin.Option;
import io.benday.tensor.DataType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;

/**
 * Runs {@code body} while its condition holds, for at most the given number of trips. It gives the
 * last carried values, and then the scan outputs with the trips along a new first axis.
 */
@Component(service = OpDefinition.class)
public final class Loop extends ControlOp implements PlainKernel, Foldable, Unrollable {
  /** Folding copies at most this many nodes, so that it takes a bounded, short time. */
  private static final int MOST_NODES_FOLDED = 4096;

  private static final int MOST_NODES_DIFFERENTIATED = 200_000;

  @Override
  public OpId id() {
    return OpId.onnx("Loop").since(1);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(Trips.MAX_SECONDS);
  }

  @Override
  void check(Operands operands) {
    LoopForm loop = new LoopForm(operands);
    requireInputs(operands, LoopForm.BODY, LoopForm.FIRST_CARRIED + loop.carried());
    if (loop.scanned() < 0) {
      throw operands.invalid(
          "the body must give a condition and %d carried values, but has %d outputs"
              .formatted(loop.carried(), loop.body().outputs().size()));
    }
    requireOutputs(operands, loop.carried() + loop.scanned());
    if (operands.has(LoopForm.TRIPS)) {
      requireSingle(operands.type(LoopForm.TRIPS), DataType.INT64, "trip count");
    }
    if (operands.has(LoopForm.CONDITION)) {
      requireSingle(operands.type(LoopForm.CONDITION), DataType.BOOL, "condition");
    }
  }

  @Override
  List<ValueType> resultTypes(Operands operands, OpCatalog ops) {
    LoopForm loop = new LoopForm(operands);
    List<ValueType> carried = loop.lastingTypes(ops);
    List<Known> results = ops.infer(loop.body(), loop.parameters(carried, captured(operands)));
    long trips = fixedTrips(loop, results.getFirst());
    return joined(
        carried,
        loop.scannedOf(results).stream().map(slice -> stacked(slice.type(), trips)).toList());
  }

  private static long fixedTrips(LoopForm loop, Known condition) {
    try {
      if (!loop.starts() || loop.mostTrips() == 0) {
        return 0;
      }
      boolean runsToTheEnd =
          !loop.heedsCondition()
              || condition
                  .data()
                  .filter(flag -> flag.size() == 1 && flag.getBoolean(0))
                  .isPresent();
      return runsToTheEnd && loop.mostTrips() < Integer.MAX_VALUE
          ? loop.mostTrips()
          : Shape.UNKNOWN;
    } catch (NotYetKnownException _) {
      return Shape.UNKNOWN;
    }
  }

  private static ValueType stacked(ValueType slice, long trips) {
    return slice instanceof TensorType type
        ? TensorType.inferring(type.dataType(), () -> Shape.of(trips).concat(type.shape()))
        : ValueType.unknown();
  }

  @Override
  public void evaluate(Invocation call) {
    setOutputs(call, Trips.run(call));
  }

  @Override
  List<Value> keyed(Expansion parts, Supplier<Value> key, boolean training) {
    LoopForm loop = new LoopForm(parts);
    return SubgraphKeys.rebuild(
        parts, loop.parameters(loop.lastingTypes(parts.ops()), captured(parts)), key, training);
  }

  /** Writes a short loop out where that may settle shapes, without which its readers run slowly. */
  @Override
  public List<Value> fold(Expansion parts) {
    Node node = parts.node();
    boolean mayHelp =
        node.outputs().stream().anyMatch(output -> output.isUsed() && !output.type().isStatic())
            && node.reads().stream()
                .allMatch(read -> read.type().isStatic() || read.type() instanceof SequenceType);
    if (!mayHelp || holdsLoop(node)) {
      return List.of();
    }
    try {
      return Unrolling.of(parts, MOST_NODES_FOLDED);
    } catch (InvalidModelException | InvalidInputException _) {
      return List.of(); // The trip at fault reports it, if the loop ever runs.
    }
  }

  /** Loops that fold within loops that fold would multiply the bound. */
  private static boolean holdsLoop(Node owner) {
    return owner.subgraphs().values().stream()
        .flatMap(subgraph -> subgraph.nodes().stream())
        .anyMatch(node -> node.attributes().has(LoopForm.BODY) || holdsLoop(node));
  }

  @Override
  public List<Value> unroll(Expansion parts) {
    return Unrolling.of(parts, MOST_NODES_DIFFERENTIATED);
  }
}
