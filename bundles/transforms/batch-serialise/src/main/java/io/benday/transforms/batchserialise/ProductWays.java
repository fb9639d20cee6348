package io.benday.transforms.batchserialise;

import io.benday.ir.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The ways to slice a matrix product: along a batch axis, the rows, the columns or the sum. */
final class ProductWays {
  private ProductWays() {}

  static Stream<Way> ofMatMul(Node node) {
    int left = node.input(0).shape().rank();
    int right = node.input(1).shape().rank();
    int result = node.output(0).shape().rank();
    List<Way> ways = new ArrayList<>();
    int batchAxes = Math.max(left, right) - 2;
    for (int axis = 0; axis < batchAxes; axis++) {
      int fromEnd = axis - batchAxes - 2;
      ways.add(Way.of(node, axis, Way.aligned(node, 0, fromEnd), Way.aligned(node, 1, fromEnd)));
    }
    if (left > 1) {
      ways.add(Way.of(node, right > 1 ? result - 2 : result - 1, left - 2));
    }
    if (right > 1) {
      ways.add(Way.of(node, result - 1, Way.WHOLE, right - 1));
    }
    ways.add(Way.of(node, Way.SUM, left - 1, Math.max(0, right - 2)));
    return ways.stream();
  }

  static Stream<Way> ofGemm(Node node) {
    int rows = node.attributes().getFlag("transA", false) ? 1 : 0;
    int columns = node.attributes().getFlag("transB", false) ? 0 : 1;
    Stream<Way> sideBySide =
        Stream.of(
            Way.of(node, 0, rows, Way.WHOLE, Way.aligned(node, 2, -2)),
            Way.of(node, 1, Way.WHOLE, columns, Way.aligned(node, 2, -1)));
    return node.hasInput(2)
        ? sideBySide
        : Stream.concat(sideBySide, Stream.of(Way.of(node, Way.SUM, 1 - rows, 1 - columns)));
  }
}
