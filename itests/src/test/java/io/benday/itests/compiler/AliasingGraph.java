package io.benday.itests.compiler;

import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.session.Builder;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** A random model in which views, assemblies and modifiers compete for the same memory. */
final class AliasingGraph {
  private static final int MAX_NODES = 24;
  private static final int MAX_ELEMENTS = 200;

  final Map<String, Tensor> inputs = new HashMap<>();
  final Model model;

  private final Builder builder;
  private final Random random;
  private final List<Value> values = new ArrayList<>();

  AliasingGraph(Builder builder, long seed) {
    this.builder = builder;
    this.random = new Random(seed);
    for (String name : List.of("x", "z")) {
      inputs.put(name, sample());
      values.add(builder.input(name, DataType.FLOAT32, 4, 6));
    }
    values.add(builder.weight("w", sample()));
    for (int left = random.nextInt(3, MAX_NODES); left > 0; left--) {
      List<Value> results = randomNode(pick(value -> value.shape().size() <= MAX_ELEMENTS));
      prefer(results.getFirst());
      values.addAll(results);
    }
    for (Value value : values.subList(3, values.size())) {
      if (!value.isUsed() || random.nextInt(12) == 0) {
        // An output may not be written, so most are read by a node that shares nothing.
        Value result = random.nextInt(4) == 0 ? value : builder.apply("Sin", value);
        builder.output("y" + values.indexOf(value), result);
      }
    }
    this.model = builder.build();
  }

  private Tensor sample() {
    Tensor data = Tensor.of(new float[24], 4, 6);
    data.mapFrom(data, _ -> random.nextDouble(-1, 1));
    return data;
  }

  /** Leans to recent values, which makes long paths of views. */
  private Value pick(Predicate<Value> suits) {
    List<Value> suitable = values.stream().filter(suits).toList();
    int from = random.nextBoolean() ? 0 : Math.max(0, suitable.size() - 3);
    return suitable.get(random.nextInt(from, suitable.size()));
  }

  private List<Value> randomNode(Value x) {
    Shape shape = x.shape();
    int axis = random.nextInt(2);
    int kind = random.nextInt(17);
    if (kind == 0 && shape.dim(axis) > 1) {
      Value sizes = builder.longs(shape.dim(axis) / 2, Math.ceilDiv(shape.dim(axis), 2));
      return builder.op("Split", x, sizes).with("axis", axis).outputs(2);
    }
    return List.of(
        switch (kind) {
          case 0, 1, 2, 3 -> slice(x, axis);
          case 4 -> builder.apply("Transpose", x);
          case 5 -> builder.reshape(x, shape.size() % 2 == 0 ? 2 : 1, -1);
          case 6, 7 -> {
            Value other = pick(value -> value.shape().dim(1 - axis) == shape.dim(1 - axis));
            yield builder.op("Concat", x, other).with("axis", axis).output();
          }
          case 8 -> builder.apply("Pad", x, builder.longs(axis, 1 - axis, 0, random.nextInt(2)));
          case 9 ->
              builder.apply(
                  "Expand", x, builder.longs(shape.dim(0) == 1 ? 4 : 1, shape.dim(1) == 1 ? 6 : 1));
          case 10, 11 ->
              builder.op(OpId.graphcore("Scale"), List.of(x)).with("scale", -0.75f).output();
          case 12, 13 ->
              builder.apply(
                  kind == 12 ? "Add" : "Mul",
                  pick(value -> value.shape().mayBroadcastTo(shape)),
                  x);
          default ->
              builder.apply(
                  List.of("Relu", "Sigmoid", "Softmax", "Tanh").get(random.nextInt(4)), x);
        });
  }

  private Value slice(Value x, int axis) {
    long dim = x.shape().dim(axis);
    long low = random.nextLong(dim);
    long high = random.nextLong(low, dim);
    long step = random.nextInt(1, 3);
    boolean rising = random.nextInt(4) > 0;
    return builder.apply(
        "Slice",
        x,
        builder.longs(rising ? low : high),
        builder.longs(rising ? high + 1 : low - 1 - dim),
        builder.longs(axis),
        builder.longs(rising ? step : -step));
  }

  private void prefer(Value result) {
    String type = result.producer().orElseThrow().op().type();
    Map<String, Double> priorities = new HashMap<>();
    for (String form : List.of("Inplace", "LhsInplace", "RhsInplace")) {
      if (random.nextBoolean()) {
        priorities.put(type + form, random.nextDouble(-3, 30));
      }
    }
    builder.inPlacePreferences(result, priorities);
  }
}
