package io.benday.transforms.batchserialise;

import io.benday.internal.compiler.ElementMaps;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways to slice the ops that only move elements. */
final class ShapeWays {
  private static final int PAD_AXES = 3;

  private ShapeWays() {}

  static boolean isReshaping(Node node) {
    return node.is("Reshape") || node.is("Flatten") || node.is("Squeeze") || node.is("Unsqueeze");
  }

  static Stream<Way> of(Node node, OpCatalog ops) {
    if (ops.definition(node) instanceof View && !node.is("Expand")) {
      List<ElementMap> maps = ElementMaps.ofView(ops, node);
      return maps.isEmpty() ? Stream.empty() : ofView(node, maps.getFirst());
    }
    return switch (node.op().qualifiedName()) {
      case "Expand" ->
          Ways.axes(node.output(0))
              .mapToObj(
                  axis ->
                      Way.of(
                          node, axis, Way.aligned(node, 0, axis - node.output(0).shape().rank())));
      case "ConstantOfShape" -> Ways.axes(node.output(0)).mapToObj(axis -> Way.of(node, axis));
      case "Concat" ->
          Ways.axes(node.output(0))
              .filter(axis -> axis != Ways.axis(node, 0))
              .mapToObj(axis -> Way.broadcasting(node, axis));
      case "Tile" -> alongUnchanged(node, _ -> true);
      case "Pad" ->
          node.hasInput(PAD_AXES)
              ? Stream.empty()
              : alongUnchanged(node, axis -> pads(Operands.of(node))[axis] == 0);
      case "Trilu" -> alongUnchanged(node, axis -> axis < node.input(0).shape().rank() - 2);
      case "CumSum" ->
          alongUnchanged(
              node,
              axis -> axis != node.input(0).shape().axis(Operands.of(node).known(1).getLong(0)));
      case "GatherElements" ->
          unchanged(node)
              .filter(axis -> axis != Ways.axis(node, 0))
              .mapToObj(axis -> Way.of(node, axis, axis, axis));
      case "Gather" ->
          ofGather(
              node,
              node.input(0),
              node.output(0),
              (data, indices, gathered) -> Way.of(node, gathered, data, indices));
      case "io.benday::GatherGrad" ->
          ofGather(
              node,
              node.output(0),
              node.input(0),
              (data, indices, gathered) ->
                  Way.of(node, data == Way.WHOLE ? Way.SUM : data, gathered, indices));
      default -> Stream.empty();
    };
  }

  /**
   * An axis of a view follows one of its source if a walk along either covers the same stretch of
   * memory. Unless the view is a reshape, both must take the same steps too.
   */
  private static Stream<Way> ofView(Node node, ElementMap map) {
    Shape source = node.input(0).shape();
    long[] strides = source.strides();
    List<Way> ways = new ArrayList<>();
    for (int from = 0; from < source.rank(); from++) {
      for (int to = 0; to < map.shape().rank(); to++) {
        boolean sameStretch =
            map.stride(to) * map.shape().dim(to) == strides[from] * source.dim(from);
        if (sameStretch && (isReshaping(node) || map.stride(to) == strides[from])) {
          ways.add(Way.of(node, to, from));
        }
      }
    }
    return ways.stream();
  }

  private static IntStream unchanged(Node node) {
    return Ways.axes(node.input(0))
        .filter(axis -> node.input(0).shape().dim(axis) == node.output(0).shape().dim(axis));
  }

  private static Stream<Way> alongUnchanged(Node node, IntPredicate isUntouched) {
    return unchanged(node).filter(isUntouched).mapToObj(axis -> Way.of(node, axis, axis));
  }

  private static long[] pads(Operands pad) {
    return pad.has(1) ? pad.known(1).toLongArray() : pad.attributes().getInts("pads");
  }

  /**
   * Makes a way from an axis of what is gathered, and the axis of the data or indices behind it.
   */
  private interface GatherWay {
    Way of(int data, int indices, int gathered);
  }

  private static Stream<Way> ofGather(Node node, Value data, Value gathered, GatherWay way) {
    int first = data.shape().axis(node.attributes().getInt("axis", 0));
    int count = node.input(1).shape().rank();
    return Ways.axes(gathered)
        .mapToObj(
            axis ->
                axis >= first && axis < first + count
                    ? way.of(Way.WHOLE, axis - first, axis)
                    : way.of(axis < first ? axis : axis - count + 1, Way.WHOLE, axis));
  }
}
