package io.benday.devices.cpu.plan;

import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Supplier;

/**
 * Heap copies of a session's constants, plain or packed, up to a budget. All plans share them, and
 * a copy goes when its constant does.
 */
final class WeightCache {
  private final long budgetBytes;

  /** Tensors are equal only to themselves, so this is an identity map. */
  private final Map<Tensor, Map<Object, float[]>> copies = new WeakHashMap<>();

  /** May count copies that have gone since, so it is counted afresh before it refuses one. */
  private long heldBytes;

  WeightCache(long budgetBytes) {
    this.budgetBytes = budgetBytes;
  }

  synchronized Optional<float[]> get(
      Tensor constant, Object form, long size, Supplier<float[]> maker) {
    float[] known = copies.getOrDefault(constant, Map.of()).get(form);
    if (known != null) {
      return Optional.of(known);
    }
    if (size > FloatNodes.MAX_ELEMENTS || !hasRoomFor(size * Float.BYTES)) {
      return Optional.empty();
    }
    float[] made = maker.get();
    copies.computeIfAbsent(constant, _ -> new HashMap<>()).put(form, made);
    heldBytes += size * Float.BYTES;
    return Optional.of(made);
  }

  private boolean hasRoomFor(long bytes) {
    if (heldBytes + bytes > budgetBytes) {
      heldBytes =
          copies.values().stream()
              .flatMap(forms -> forms.values().stream())
              .mapToLong(copy -> (long) copy.length * Float.BYTES)
              .sum();
    }
    return heldBytes + bytes <= budgetBytes;
  }
}
