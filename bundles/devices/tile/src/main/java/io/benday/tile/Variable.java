package io.benday.tile;

import io.benday.error.InvalidModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Storage that is spread over tiles. An element's id is the variable's number in the high half of a
 * {@code long}, and the element's index in the low half.
 */
final class Variable {
  final int number;
  final String name;
  final DataType type;
  final int size;

  /** A constant's data. */
  final @Nullable Tensor data;

  boolean keptAlive;

  private final List<Mapping.Assignment> pending = new ArrayList<>(0);
  private Mapping mapping;

  Variable(int number, String name, DataType type, int size, @Nullable Tensor data) {
    this.number = number;
    this.name = name;
    this.type = type;
    this.size = size;
    this.data = data;
    this.mapping = Mapping.unmapped(size);
  }

  static int numberOf(long elementId) {
    return (int) (elementId >>> Integer.SIZE);
  }

  long firstId() {
    return (long) number << Integer.SIZE;
  }

  void map(int from, int to, int tile) {
    pending.add(new Mapping.Assignment(from, to, tile));
  }

  void mapLike(Variable other) {
    pending.clear();
    mapping = other.mapping();
  }

  Mapping mapping() {
    if (!pending.isEmpty()) {
      mapping = mapping.with(pending);
      pending.clear();
    }
    return mapping;
  }

  /** Returns the mapping, once every element has a tile. */
  Mapping completeMapping() {
    if (!mapping().isComplete()) {
      throw new InvalidModelException(
          "variable '"
              + name
              + "' has elements on no tile; give it a tile mapping before using it");
    }
    return mapping;
  }

  long bytesIn(int chunk) {
    return (long) mapping().chunkSize(chunk) * type.byteSize();
  }
}
