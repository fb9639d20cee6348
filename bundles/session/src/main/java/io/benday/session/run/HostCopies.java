package io.benday.session.run;

import io.benday.error.InvalidInputException;
import io.benday.remote.RemoteBuffer;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Map;
import java.util.TreeMap;

/** Copies tensors between the host and a model's own remote buffers, which it knows by name. */
public final class HostCopies {
  private static final int NAMES_LISTED = 4;

  private record Known(int id, ValueType type) {}

  private final RemoteMemory memory;
  private final Map<String, Known> buffers = new TreeMap<>();

  HostCopies(RemoteMemory memory) {
    this.memory = memory;
  }

  /** Takes note of the buffers that a graph uses, but for those that the compiler made. */
  synchronized void register(Map<Integer, RemoteBuffer> used) {
    used.forEach(
        (id, buffer) -> {
          if (buffer.holds().isEmpty()) {
            memory.declare(id, buffer.entries());
            buffers.putIfAbsent(RemoteBuffer.nameOf(id), new Known(id, buffer.type()));
          }
        });
  }

  synchronized boolean hasBuffers() {
    return !buffers.isEmpty();
  }

  public void copyTo(String name, long entry, Tensor data) {
    Known buffer = named(name);
    ValueType type = buffer.type();
    if (!type.isCompatibleWith(data.type()) || data.dataType() == DataType.STRING) {
      throw new InvalidInputException(
          "remote buffer %s holds %s, but was given %s".formatted(name, type, data.type()));
    }
    memory.store(buffer.id(), entry, data);
  }

  /** Waits for a run that stores, so as not to see what may yet be undone. */
  public Tensor copyFrom(String name, long entry) {
    Known buffer = named(name);
    return memory.allOrNothing(
        () -> {
          Tensor copy = Tensor.zeros(typeOf(buffer));
          memory.load(buffer.id(), entry, copy);
          return copy;
        });
  }

  private TensorType typeOf(Known buffer) {
    if (buffer.type() instanceof TensorType type && type.isStatic()) {
      return type;
    }
    return memory
        .typeOf(buffer.id())
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "remote buffer %s holds %s, whose shape is open until something is stored in it"
                        .formatted(RemoteBuffer.nameOf(buffer.id()), buffer.type())));
  }

  private synchronized Known named(String name) {
    Known buffer = buffers.get(name);
    if (buffer == null) {
      throw new InvalidInputException(
          "there is no remote buffer named '%s'; %s"
              .formatted(
                  name,
                  buffers.isEmpty()
                      ? "the model has no RemoteLoad or RemoteStore that runs"
                      : "the nearest are " + Names.nearest(name, buffers.keySet(), NAMES_LISTED)));
    }
    return buffer;
  }
}
