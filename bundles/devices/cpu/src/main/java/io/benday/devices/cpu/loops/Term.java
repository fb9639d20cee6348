package io.benday.devices.cpu.loops;

import java.util.List;

/** One value in a straight-line program for each element. It reads earlier terms, by number. */
public sealed interface Term {
  default List<Integer> reads() {
    return List.of();
  }

  /** One of a node's inputs. */
  record Input(int index) implements Term {}

  record Literal(float value) implements Term {}

  record Apply(Primitive function, int x, int y) implements Term {
    @Override
    public List<Integer> reads() {
      return List.of(x, y);
    }
  }

  /** {@code flag != 0 ? x : y}. */
  record Select(int flag, int x, int y) implements Term {
    @Override
    public List<Integer> reads() {
      return List.of(flag, x, y);
    }
  }
}
