package io.benday.device;

import io.benday.internal.compiler.TensorLocations;
import io.benday.ir.Value;
import io.benday.plugin.Options;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Tensor;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The current data of a session's variables and state, by name, and its remote buffers. It outlives
 * plans and devices, and holds no plug-in object.
 */
public final class State {
  private final Map<String, Tensor> tensors = new ConcurrentHashMap<>();
  private final TensorLocations locations;
  private final RemoteMemory remote;

  /** Makes a state that keeps all variables and state on the heap. */
  public State() {
    this(Options.NONE);
  }

  /** Makes a state that keeps tensors where the session's options say. */
  public State(Options options) {
    locations = new TensorLocations(options);
    remote = new RemoteMemory(options);
  }

  /** Returns the session's remote buffers, with the tensors that are kept off chip. */
  public RemoteMemory remote() {
    return remote;
  }

  /** Returns whether a variable or state lies in a remote buffer. */
  public boolean isOffChip(Value value) {
    return locations.isOffChip(value.name(), value.tensorType());
  }

  /**
   * Returns the writable heap tensor of a variable or state, which starts as a copy of its
   * initializer. A device applies an update by writing into it.
   *
   * <p>One that is {@linkplain #isOffChip off chip} has no update, but loads and stores. Its tensor
   * lies in the remote buffer, and is good only until the next store.
   */
  public Tensor writable(Value value) {
    Tensor current = tensors.get(value.name());
    if (current != null) {
      return current;
    }
    Tensor first = value.initializer().orElseThrow();
    return isOffChip(value)
        ? remote.findOrPut(value.name(), first)
        : tensors.computeIfAbsent(value.name(), _ -> first.copy());
  }

  /** Returns a value's current data without copying it, read-only and good until the next run. */
  public Tensor view(Value value) {
    Tensor current =
        Optional.ofNullable(tensors.get(value.name()))
            .or(() -> remote.find(value.name()))
            .or(value::initializer)
            .orElseThrow();
    return Tensor.wrap(current.type(), current.bytes().asReadOnly());
  }

  /** Returns a copy of a value's current data, which is off the heap if the value is off chip. */
  public Tensor copyOf(Value value) {
    Tensor current = view(value);
    Tensor copy = isOffChip(value) ? remote.allocate(current.type()) : Tensor.zeros(current.type());
    copy.copyFrom(0, current, 0, current.size());
    return copy;
  }

  /** Replaces what a name holds by a copy of the data. */
  public void put(String name, Tensor data) {
    if (locations.isOffChip(name, data.type())) {
      remote.put(name, data);
    } else {
      tensors.put(name, data.copy());
    }
  }

  /** Returns the heap tensors in use so far, not copies of them. */
  public SortedMap<String, Tensor> asMap() {
    return Collections.unmodifiableSortedMap(new TreeMap<>(tensors));
  }
}
