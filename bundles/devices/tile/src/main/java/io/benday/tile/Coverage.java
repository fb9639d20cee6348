package io.benday.tile;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A set of elements of variables. */
final class Coverage {
  private final Map<Variable, BitSet> elements = new LinkedHashMap<>();

  static Coverage of(TileTensor tensor) {
    Coverage coverage = new Coverage();
    coverage.add(tensor);
    return coverage;
  }

  void add(TileTensor tensor) {
    tensor
        .ids()
        .forEachRun(
            (first, count, step) ->
                set(
                    bitsOf(tensor.variables.get(Variable.numberOf(first))),
                    (int) first,
                    (int) count,
                    (int) step));
  }

  /** Sets the bits of a progression. */
  static void set(BitSet bits, int first, int count, int step) {
    if (step == 1) {
      bits.set(first, first + count);
    } else {
      for (int index = 0; index < (step == 0 ? 1 : count); index++) {
        bits.set(first + index * step);
      }
    }
  }

  BitSet bitsOf(Variable variable) {
    return elements.computeIfAbsent(variable, _ -> new BitSet());
  }

  Set<Variable> variables() {
    return elements.keySet();
  }

  long count() {
    return elements.values().stream().mapToLong(BitSet::cardinality).sum();
  }

  boolean intersects(Coverage other) {
    return elements.entrySet().stream()
        .anyMatch(
            entry ->
                entry
                    .getValue()
                    .intersects(other.elements.getOrDefault(entry.getKey(), new BitSet())));
  }
}
