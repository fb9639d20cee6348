package io.benday.transforms.batchserialise;

import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the nodes of a {@link Division} by their slices. Priorities order those, since ordering
 * constraints would stop a device from fusing them.
 */
final class Slicer {
  /** Small enough that the user's own priorities come first, and exact in binary. */
  private static final double PRIORITY_STEP = 0x1p-20;

  /** The inputs that spell the output's shape, which a slice needs its own of. */
  private static final Map<String, Integer> SHAPE_INPUTS =
      Map.of(
          "Expand",
          1,
          "ConstantOfShape",
          0,
          "io.benday::UniformNoise",
          1,
          "io.benday::AveragePoolGrad",
          1,
          "io.benday::ConvInputGrad",
          2,
          "io.benday::GatherGrad",
          2);

  private record Cut(Value value, int axis, int slice, Settings place) {}

  private final Compilation compilation;
  private final Graph graph;
  private final Batch batch;
  private final Division division;
  private final Map<Value, List<Value>> slices = new HashMap<>();
  private final Map<Cut, Value> cuts = new HashMap<>();
  private final Map<Value, Value> wholes = new LinkedHashMap<>();

  Slicer(Compilation compilation, Batch batch, Division division) {
    this.compilation = compilation;
    this.graph = compilation.graph();
    this.batch = batch;
    this.division = division;
  }

  void slice() {
    List<Node> nodes = division.sliced();
    for (Node node : nodes) {
      node.outputs().forEach(output -> slices.put(output, new ArrayList<>()));
      for (int slice = 0; slice < batch.slices(); slice++) {
        List<Value> results = emit(node, slice);
        for (int index = 0; index < results.size(); index++) {
          slicesOf(node.output(index)).add(results.get(index));
        }
      }
      node.outputs().stream()
          .filter(this::isNeededWhole)
          .forEach(output -> wholes.put(output, join(node, output)));
    }
    wholes.forEach(graph::replaceUses);
    nodes.reversed().forEach(graph::remove);
    wholes.forEach((old, whole) -> graph.rename(whole, old.name()));
    graph.sources(Value.Kind.CONSTANT).stream()
        .filter(each -> !each.isUsed())
        .forEach(graph::remove);
  }

  private List<Value> slicesOf(Value value) {
    return Objects.requireNonNull(slices.get(value));
  }

  /**
   * The slices that will read the whole are not there yet, so the nodes that they replace speak.
   */
  private boolean isNeededWhole(Value value) {
    return value.isExported()
        || !value.uses().stream().allMatch(use -> division.takesSlices(value, use));
  }

  private Settings settings(Node node, int slice) {
    long turnsLeft = (division.roundsLeft(node) + 1L) * batch.slices() - 1 - slice;
    return node.settings().withPriority(node.settings().priority() + turnsLeft * PRIORITY_STEP);
  }

  private Emitter emitter(Node node, int slice) {
    return new Emitter(compilation.ops(), graph, settings(node, slice), node.name());
  }

  private List<Value> emit(Node node, int slice) {
    Way way = division.way(node);
    Emitter emitter = emitter(node, slice);
    List<@Nullable Value> inputs = new ArrayList<>(node.inputs());
    for (int index = 0; index < inputs.size(); index++) {
      if (Way.isAxis(way.inputs().get(index))) {
        inputs.set(index, sliceOf(node.input(index), way.inputs().get(index), slice, node));
      }
    }
    Attributes attributes = node.attributes();
    int axis = way.outputs().getFirst();
    if (Way.isAxis(axis)) {
      Value output = node.output(0);
      long[] dims = batch.shapeOf(slice, output, axis).dims();
      if (ShapeWays.isReshaping(node)) {
        return List.of(emitter.reshape(Objects.requireNonNull(inputs.getFirst()), dims));
      }
      Integer shapeInput = SHAPE_INPUTS.get(node.op().qualifiedName());
      if (shapeInput != null) {
        inputs.set(shapeInput, emitter.longs(dims));
      }
      if (node.is(OpId.benday("UniformNoise"))) {
        attributes =
            attributes.with(
                "first", attributes.getInt("first", 0) + batch.start(slice, output.shape().size()));
      }
    }
    return emitter.op(node.op(), inputs).with(attributes).outputs(node.outputs().size());
  }

  private Value sliceOf(Value value, int axis, int slice, Node reader) {
    if (division.madeAlong(value) == axis) {
      return slicesOf(value).get(slice);
    }
    Settings place = reader.settings().placeFor(reader.settings().role());
    return cuts.computeIfAbsent(
        new Cut(value, axis, slice, place),
        _ -> {
          Emitter emitter = compilation.emitter(place);
          long dim = value.shape().dim(axis);
          return emitter.apply(
              "Slice",
              value,
              emitter.longs(batch.start(slice, dim)),
              emitter.longs(batch.start(slice + 1, dim)),
              emitter.longs(axis));
        });
  }

  /** Each slice adds its part of a sum in its own turn, so that the parts never pile up. */
  private Value join(Node node, Value output) {
    List<Value> parts = slicesOf(output);
    int place = division.madeAlong(output);
    if (Way.isAxis(place)) {
      return emitter(node, parts.size() - 1)
          .op(OpId.onnx("Concat"), parts)
          .with("axis", place)
          .output();
    }
    Value sum = null;
    for (int slice = 0; slice < parts.size(); slice++) {
      Emitter emitter = emitter(node, slice);
      Value part =
          place == Way.MEAN
              ? emitter.scale(parts.get(slice), batch.share(slice))
              : parts.get(slice);
      sum = sum == null ? part : emitter.add(sum, part);
    }
    return Objects.requireNonNull(sum);
  }
}
