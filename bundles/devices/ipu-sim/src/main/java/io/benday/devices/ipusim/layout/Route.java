package io.benday.devices.ipusim.layout;

import io.benday.tensor.ElementMap;
import io.benday.tile.Indices;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a tensor's elements are rearranged on their way to a later value. An op that leaves each
 * element at its row-major position adds no move, so most routes have none.
 *
 * @param size how many elements the tensor has
 */
record Route(long size, List<Move> moves) {
  /** The origin of an element that comes from another tensor. */
  static final long ELSEWHERE = -1;

  /** One rearrangement. */
  sealed interface Move {
    /** Turns the origins of its operand's elements into those of its result's. */
    Indices apply(Indices origins);

    /** Returns whether each of the operand's elements is in the result. */
    boolean keepsAll();
  }

  /** A view: the map says where the result's elements lie in the operand. */
  record Pick(ElementMap map, long operandSize) implements Move {
    @Override
    public Indices apply(Indices origins) {
      return origins.at(Indices.of(map));
    }

    @Override
    public boolean keepsAll() {
      long unrepeated =
          IntStream.range(0, map.shape().rank())
              .filter(axis -> map.stride(axis) != 0)
              .mapToLong(map.shape()::dim)
              .reduce(1, Math::multiplyExact);
      return unrepeated == operandSize;
    }
  }

  /** An assembly: the map says where the operand's elements lie in the result. */
  record Place(ElementMap map, long resultSize) implements Move {
    private record Stretch(long inOperand, long inResult, long count) {}

    @Override
    public Indices apply(Indices origins) {
      Indices.Builder result = new Indices.Builder();
      long filled = 0;
      for (Stretch next : stretches()) {
        result.add(ELSEWHERE, next.inResult - filled, 0);
        result.add(origins.slice(next.inOperand, next.inOperand + next.count));
        filled = next.inResult + next.count;
      }
      return result.add(ELSEWHERE, resultSize - filled, 0).build();
    }

    private List<Stretch> stretches() {
      List<Stretch> stretches = new ArrayList<>();
      Indices.of(map)
          .forEachRun(
              (first, count, step) -> {
                long start =
                    stretches.isEmpty()
                        ? 0
                        : stretches.getLast().inOperand + stretches.getLast().count;
                long length = step == 1 ? count : 1;
                for (long done = 0; done < count; done += length) {
                  stretches.add(new Stretch(start + done, first + done * step, length));
                }
              });
      stretches.sort(Comparator.comparingLong(Stretch::inResult));
      return stretches;
    }

    @Override
    public boolean keepsAll() {
      return true;
    }
  }

  Route(long size) {
    this(size, List.of());
  }

  Route throughView(ElementMap map, long operandSize) {
    return isIdentity(map, operandSize) ? this : then(new Pick(map, operandSize));
  }

  Route throughAssembly(ElementMap placement, long resultSize) {
    return isIdentity(placement, resultSize) ? this : then(new Place(placement, resultSize));
  }

  private static boolean isIdentity(ElementMap map, long size) {
    return map.shape().size() == size && map.isContiguous();
  }

  private Route then(Move move) {
    return new Route(size, Stream.concat(moves.stream(), Stream.of(move)).toList());
  }

  /** Returns for each element at the route's end its position in the tensor, or ELSEWHERE. */
  Indices origins() {
    Indices origins = Indices.range(0, size);
    for (Move move : moves) {
      origins = move.apply(origins);
    }
    return origins;
  }

  /** Returns how many of the tensor's elements get to the route's end. */
  long covered() {
    if (moves.stream().allMatch(Move::keepsAll)) {
      return size;
    }
    BitSet arrived = new BitSet();
    origins()
        .forEachRun(
            (first, count, step) -> {
              for (long done = 0; done < count; done++) {
                if (first + done * step != ELSEWHERE) {
                  arrived.set((int) (first + done * step));
                }
              }
            });
    return arrived.cardinality();
  }
}
