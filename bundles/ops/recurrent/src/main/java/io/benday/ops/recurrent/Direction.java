package io.benday.ops.recurrent;

import io.benday.op.Operands;
import java.util.List;

/** The order in which one set of weights reads the steps. */
enum Direction {
  FORWARD,
  REVERSE;

  /** Returns a node's directions, in the order of its weights. */
  static List<Direction> of(Operands operands) {
    String name = operands.attributes().getString("direction", "forward");
    return switch (name) {
      case "forward" -> List.of(FORWARD);
      case "reverse" -> List.of(REVERSE);
      case "bidirectional" -> List.of(FORWARD, REVERSE);
      default ->
          throw operands.invalid(
              "direction must be forward, reverse or bidirectional, but is " + name);
    };
  }
}
