package io.benday.device;

import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The current data of a session's variables and state, by name. It outlives plans and devices, and
 * holds no plug-in object.
 */
public final class State {
  private final Map<String, Tensor> tensors = new ConcurrentHashMap<>();

  /**
   * Returns the writable heap tensor of a variable or state, which starts as a copy of its
   * initializer. A device applies an update by writing into it.
   */
  public Tensor of(Value value) {
    Tensor current = tensors.get(value.name());
    return current != null
        ? current
        : tensors.computeIfAbsent(value.name(), _ -> value.initializer().orElseThrow().copy());
  }

  /** Replaces what a name holds by a copy of the data. */
  public void put(String name, Tensor data) {
    tensors.put(name, data.copy());
  }

  /** Returns the tensors in use so far, not copies of them. */
  public SortedMap<String, Tensor> asMap() {
    return Collections.unmodifiableSortedMap(new TreeMap<>(tensors));
  }
}
