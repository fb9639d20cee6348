package io.benday.ops.control;

import io.benday.internal.compiler.ShapeFolding;
import io.benday.ir.Graph;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Known;
import io.benday.tensor.DataType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Writes a Loop's trips out. They are folded one by one in a graph of their own, so that a counter
 * and the condition on it come out constant, and nothing is emitted for a loop where they do not.
 */
final class Unrolling {
  private final Expansion parts;
  private final LoopForm loop;
  private final Graph trips = new Graph();
  private final Emitter emitter;

  /** The values of the Loop's graph that the inputs of {@link #trips} stand for. */
  private final List<Value> outside = new ArrayList<>();

  private Unrolling(Expansion parts) {
    this.parts = parts;
    this.loop = new LoopForm(parts);
    this.emitter = new Emitter(parts.ops(), trips, Settings.DEFAULT, "");
  }

  /** Returns the Loop's results; or none, if its length is not fixed or takes more nodes. */
  static List<Value> of(Expansion parts, int mostNodes) {
    return new Unrolling(parts).unroll(mostNodes);
  }

  private List<Value> unroll(int mostNodes) {
    long most = loop.starts() ? loop.mostTrips() : 0;
    long affordable = mostNodes / (1 + size(loop.body()));
    if (most > affordable && !loop.heedsCondition()) {
      return List.of();
    }
    List<Value> carried = loop.carriedInputs().mapToObj(parts::input).map(this::inside).toList();
    List<Value> captured = parts.node().captures().stream().map(this::inside).toList();
    Inlining body =
        new Inlining(emitter, loop.body(), new ShapeFolding(parts.ops(), trips)::folded);
    Value goOn = emitter.constant(loop.goOn());
    List<List<Value>> slices = new ArrayList<>();
    for (long trip = 0; trip < most; trip++) {
      if (trip == affordable) {
        return List.of();
      }
      Value number =
          emitter.constant(Tensor.of(new long[] {trip}).reshape(loop.shapeOf(LoopForm.TRIPS)));
      List<Value> results =
          body.emit(ControlOp.joined(List.of(number, goOn), ControlOp.joined(carried, captured)));
      carried = loop.carriedOf(results);
      slices.add(loop.scannedOf(results));
      if (loop.heedsCondition() && trip + 1 < most && !holds(results.getFirst())) {
        break;
      }
    }
    for (Value result : ControlOp.joined(carried, stacked(slices))) {
      trips.addOutput(trips.freshName("result"), result, ValueType.unknown());
    }
    Scheduler.quickSchedule(trips).reversed().stream()
        .filter(parts.ops()::isDead)
        .forEachOrdered(trips::remove);
    return Inlining.of(parts, trips, outside);
  }

  private static long size(Graph graph) {
    return graph.nodeCount()
        + graph.nodes().stream()
            .flatMap(node -> node.subgraphs().values().stream())
            .mapToLong(Unrolling::size)
            .sum();
  }

  private static boolean holds(Value condition) {
    ControlOp.requireSingle(condition.type(), DataType.BOOL, "body's condition");
    return condition
        .constant()
        .orElseThrow(() -> new NotYetKnownException("the number of trips"))
        .getBoolean(0);
  }

  private Value inside(Value outer) {
    Optional<Tensor> data = Known.of(outer).data();
    if (data.isPresent()) {
      return emitter.constant(data.get());
    }
    outside.add(outer);
    return trips.addInput(trips.freshName(outer.name()), outer.type());
  }

  private List<Value> stacked(List<List<Value>> slicesByTrip) {
    List<Value> stacks = new ArrayList<>();
    Value firstAxis = emitter.longs(0);
    for (int output = loop.carried(); output < parts.outputCount(); output++) {
      int scan = stacks.size();
      List<Value> rows =
          slicesByTrip.stream()
              .map(slices -> emitter.apply("Unsqueeze", slices.get(scan), firstAxis))
              .toList();
      stacks.add(
          rows.isEmpty()
              ? emitter.constant(Tensor.zeros(parts.node().output(output).tensorType()))
              : emitter.op(OpId.onnx("Concat"), rows).with("axis", 0).output());
    }
    return stacks;
  }
}
