package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes up a graph's inputs: sizes for their open dimensions, and seeded random data. */
final class Samples {
  private static final long USUAL_SIZE = 5;

  /** Around the widths of vectors, unrolled loops, blocks, a row of tiles and a thread's share. */
  private static final List<Long> AWKWARD_SIZES =
      List.of(1L, 0L, 2L, 7L, 8L, 9L, 16L, 17L, 33L, 67L, 257L, 1031L, 20_011L);

  private static final long MOST_ELEMENTS = 200_000;

  private final List<Value> inputs;
  private final Map<String, Tensor> given;

  /** Starts from the data that is given for some of the inputs. */
  Samples(Graph graph, Map<String, Tensor> given) {
    List<String> names = graph.inputs().stream().map(Value::name).toList();
    for (String name : given.keySet()) {
      if (!names.contains(name)) {
        throw new IllegalArgumentException("'" + name + "' is none of the inputs " + names);
      }
    }
    this.inputs = graph.inputs();
    this.given = given;
  }

  /** Returns data for every input, with a small size for each open dimension. */
  Map<String, Tensor> draw(Random random) {
    return draw(Map.of(), random);
  }

  /** Returns data for every input. Integers are 0 or 1, which index nearly anything. */
  Map<String, Tensor> draw(Map<String, Long> sizes, Random random) {
    Map<String, Tensor> data = new LinkedHashMap<>();
    for (Value input : inputs) {
      Tensor sample = given.get(input.name());
      if (sample == null) {
        sample = Tensor.zeros(typeOf(input).withShape(shapeOf(input, sizes)));
        boolean floating = sample.dataType().isFloating();
        sample.mapFrom(sample, _ -> floating ? random.nextDouble(-2, 2) : random.nextInt(2));
      }
      data.put(input.name(), sample);
    }
    return data;
  }

  /** Returns sets of sizes in which each open dimension in turn is awkward, and the rest small. */
  List<Map<String, Long>> awkwardSizes() {
    List<String> open = madeUp().stream().flatMap(it -> openIn(it).stream()).distinct().toList();
    List<Map<String, Long>> all = new ArrayList<>();
    all.add(sizes(open, _ -> 1L));
    all.add(sizes(open, name -> 19L + 2L * open.indexOf(name)));
    for (String stretched : open) {
      for (long size : AWKWARD_SIZES) {
        all.add(sizes(open, name -> name.equals(stretched) ? size : 3L + open.indexOf(name)));
      }
    }
    return all.stream().distinct().filter(sizes -> open.isEmpty() || isSmall(sizes)).toList();
  }

  private boolean isSmall(Map<String, Long> sizes) {
    return madeUp().stream().mapToLong(it -> shapeOf(it, sizes).size()).sum() <= MOST_ELEMENTS;
  }

  private static Map<String, Long> sizes(List<String> names, Function<String, Long> size) {
    Map<String, Long> sizes = new LinkedHashMap<>();
    names.forEach(name -> sizes.put(name, size.apply(name)));
    return sizes;
  }

  private List<Value> madeUp() {
    return inputs.stream().filter(input -> !given.containsKey(input.name())).toList();
  }

  private static List<String> openIn(Value input) {
    Shape shape = typeOf(input).shape();
    return IntStream.range(0, shape.rank())
        .filter(axis -> shape.dimOrUnknown(axis) == Shape.UNKNOWN)
        .mapToObj(axis -> nameOf(shape, axis))
        .toList();
  }

  private Shape shapeOf(Value input, Map<String, Long> sizes) {
    Shape shape = typeOf(input).shape();
    long[] dims = new long[shape.rank()];
    Arrays.setAll(
        dims,
        axis ->
            shape.dimOrUnknown(axis) == Shape.UNKNOWN
                ? sizeOf(nameOf(shape, axis), sizes)
                : shape.dim(axis));
    return Shape.of(dims);
  }

  /** A dimension that given data has too takes its size from there. */
  private long sizeOf(String name, Map<String, Long> sizes) {
    for (Value input : inputs) {
      Tensor data = given.get(input.name());
      if (data != null && input.type() instanceof TensorType type && type.shape().isRanked()) {
        for (int axis = 0; axis < Math.min(type.shape().rank(), data.shape().rank()); axis++) {
          if (type.shape().label(axis).filter(name::equals).isPresent()) {
            return data.shape().dim(axis);
          }
        }
      }
    }
    return sizes.getOrDefault(name, USUAL_SIZE);
  }

  /** Nameless dimensions line up from the last, as in broadcasting. */
  private static String nameOf(Shape shape, int axis) {
    return shape.label(axis).orElse("axis " + (axis - shape.rank()));
  }

  private static TensorType typeOf(Value input) {
    if (input.type() instanceof TensorType type && type.shape().isRanked()) {
      return type;
    }
    throw new IllegalArgumentException("give data for " + input + ", whose rank is unknown");
  }
}
