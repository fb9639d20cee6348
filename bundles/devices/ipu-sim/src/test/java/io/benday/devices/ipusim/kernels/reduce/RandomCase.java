package io.benday.devices.ipusim.kernels.reduce;

import io.benday.devices.ipusim.OnIpuSim;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Draws shapes, types and tile counts from a seed. */
final class RandomCase {
  final Random random;

  RandomCase(long seed) {
    random = new Random(seed);
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  int flag() {
    return random.nextInt(2);
  }

  /** Returns a shape of up to a few thousand elements. */
  long[] dims(int rank, int least) {
    return random.longs(rank, least, rank < 3 ? 50 : 9).toArray();
  }

  /** Returns an axis, which may count from the end. */
  int axis(long[] dims) {
    return random.nextInt(-dims.length, dims.length);
  }

  /** Returns lines that make an input of that shape, whose axes lie in memory in any order. */
  String view(String name, String type, long[] dims) {
    if (dims.length < 2) {
      return "input %s: %s%s".formatted(name, type, Arrays.toString(dims));
    }
    List<Integer> order = new ArrayList<>(IntStream.range(0, dims.length).boxed().toList());
    Collections.shuffle(order, random);
    return "input %s_fed: %s%s\n%s = Transpose(%s_fed) perm=%s"
        .formatted(
            name,
            type,
            order.stream().map(axis -> dims[axis]).toList(),
            name,
            name,
            IntStream.range(0, dims.length).map(order::indexOf).boxed().toList());
  }

  Tensor integers(long from, long to, long... dims) {
    return Tensor.of(random.longs(Shape.of(dims).size(), from, to).toArray())
        .reshape(Shape.of(dims));
  }

  OnIpuSim graph(String format, Object... arguments) {
    return OnIpuSim.of(format, arguments)
        .tiles(oneOf(1, 4, 13, 1472))
        .within(Arrays.toString(arguments).contains("float16") ? 2e-3 : 2e-5);
  }
}
