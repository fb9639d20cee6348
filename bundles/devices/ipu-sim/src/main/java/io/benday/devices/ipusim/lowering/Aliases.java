package io.benday.devices.ipusim.lowering;

import io.benday.ir.Value;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Knows which values of one program share tile memory, and which are still to be read. Views are
 * always taken, marked or not, so the constraints that go with in-place marks do not suffice.
 */
final class Aliases {
  /** A value as it lies on one IPU. */
  static final class Held {
    private final Value value;
    private final TileTensor tensor;
    private final boolean outlastsRun;

    /** All that may share elements with it, itself included. They have this same list. */
    private List<Held> family = new ArrayList<>(List.of(this));

    Held(Value value, TileTensor tensor, boolean outlastsRun) {
      this.value = value;
      this.tensor = tensor;
      this.outlastsRun = outlastsRun;
    }

    public TileTensor tensor() {
      return tensor;
    }
  }

  private final Map<Value, Integer> readsLeft = new HashMap<>();

  /** Takes note of one more read of a value. */
  void expectRead(Value value) {
    readsLeft.merge(value, 1, Integer::sum);
  }

  /** Takes note that one expected read is over. */
  void noteRead(Value value) {
    readsLeft.merge(value, -1, Integer::sum);
  }

  int readsLeft(Value value) {
    return readsLeft.getOrDefault(value, 0);
  }

  @SuppressWarnings("ReferenceEquality") // A family is known by its list.
  void join(Held one, Held other) {
    if (one.family != other.family) {
      boolean larger = one.family.size() >= other.family.size();
      List<Held> kept = larger ? one.family : other.family;
      for (Held member : larger ? other.family : one.family) {
        member.family = kept;
        kept.add(member);
      }
    }
  }

  /** Returns whether the read that is under way is the last of these elements, by any name. */
  boolean isLastRead(Held held) {
    return readsLeft(held.value) == 1
        && !held.outlastsRun
        && others(held).noneMatch(other -> other.tensor.intersects(held.tensor))
        && held.tensor.isWritable();
  }

  /** Returns whether a value that may share elements with this one is still to be read. */
  boolean hasViewsInUse(Held held) {
    return others(held).findAny().isPresent();
  }

  private Stream<Held> others(Held held) {
    held.family.removeIf(member -> !member.outlastsRun && readsLeft(member.value) == 0);
    return held.family.stream().filter(member -> !member.equals(held));
  }
}
