package io.benday.ops.control;

import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a Loop that has a trip count and no condition. Its body is written through this class. */
final class ForLoop {
  /** Emits into the body. */
  final Emitter body;

  /** The trip's number, within the body. */
  final Value trip;

  private final Emitter outer;
  private final Graph graph = new Graph();
  private final List<Value> initial = new ArrayList<>();
  private final List<Value> captures = new ArrayList<>();

  ForLoop(Emitter outer) {
    this.outer = outer;
    this.body = new Emitter(outer.ops(), graph, Settings.DEFAULT, "");
    this.trip = graph.addInput("trip", TensorType.of(DataType.INT64));
    graph.addOutput(graph.addInput("condition", TensorType.of(DataType.BOOL)));
  }

  /** Emits the size of an axis, with rank 0. */
  static Value lengthOf(Emitter emitter, Value tensor, long axis) {
    if (tensor.type() instanceof TensorType type && type.shape().isRanked()) {
      long size = type.shape().dimOrUnknown(type.shape().axis(axis));
      if (size != Shape.UNKNOWN) {
        return number(emitter, size);
      }
    }
    return emitter.apply("Gather", emitter.apply("Shape", tensor), number(emitter, axis));
  }

  private static Value number(Emitter emitter, long value) {
    return emitter.constant(Tensor.of(new long[] {value}).reshape(Shape.SCALAR));
  }

  /** Emits the largest of some lengths, so that an input which is too short fails when it ends. */
  static Value longest(Emitter emitter, List<Value> lengths) {
    long[] known =
        lengths.stream()
            .flatMap(length -> length.constant().stream())
            .mapToLong(data -> data.getLong(0))
            .toArray();
    if (Arrays.stream(known).distinct().count() > 1) {
      throw new InvalidModelException(
          "the scanned inputs must be of one length, but have the lengths "
              + Arrays.toString(known));
    }
    return known.length == lengths.size() || lengths.size() == 1
        ? lengths.getFirst()
        : emitter.op(OpId.onnx("Max"), lengths).output();
  }

  /** Adds a carried value, and returns it as the body sees it. */
  Value carry(Value first) {
    initial.add(first);
    return graph.addInput(graph.freshName("carried"), first.type().withoutShapes());
  }

  /** Returns an outer value as the body sees it. */
  Value capture(Value value) {
    captures.add(value);
    return graph.addCapture(graph.freshName(value.name()), value.type().withoutShapes());
  }

  /** Returns this trip's slice of an outer tensor. */
  Value slice(Value tensor, long axis) {
    return body.op("Gather", capture(tensor), trip).with("axis", axis).output();
  }

  /** Copies a node's {@code body} into the loop's, on these inputs, and returns its outputs. */
  List<Value> inline(Node owner, List<Value> inputs) {
    List<Value> captured = owner.captures().stream().map(this::capture).toList();
    return Inlining.of(
        body, owner.attributes().getGraph(LoopForm.BODY), ControlOp.joined(inputs, captured));
  }

  /** Emits the Loop, given the body's next carried values and then its slices. */
  List<Value> emit(Value trips, List<Value> results) {
    results.forEach(
        result -> graph.addOutput(graph.freshName("result"), result, ValueType.unknown()));
    List<@Nullable Value> inputs = new ArrayList<>();
    inputs.add(trips);
    inputs.add(null);
    inputs.addAll(initial);
    return outer
        .op(OpId.onnx("Loop"), inputs)
        .with(LoopForm.BODY, graph)
        .capturing(captures)
        .outputs(results.size());
  }
}
