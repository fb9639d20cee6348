package io.benday.remote;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.TensorLocations;
import io.benday.internal.compiler.Transfer;
import io.benday.plugin.Options;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * The data of a session's remote buffers, in mapped temporary files. A model's own buffers are
 * known by their ids, and those that hold a weight or other state by that tensor's name. An entry
 * that was never stored reads as zeros. Safe for many threads.
 */
public final class RemoteMemory {
  private final MappedFiles files;
  private final Map<Integer, Entries> byId = new ConcurrentHashMap<>();
  private final Map<Integer, Integer> declaredEntries = new ConcurrentHashMap<>();
  private final Map<String, Entries> byName = new ConcurrentHashMap<>();
  private final ReentrantLock storing = new ReentrantLock();

  /** Makes no file until something is stored. */
  public RemoteMemory(Options options) {
    files = new MappedFiles(options.get(TensorLocations.FOLDER));
  }

  /**
   * Does work whose stores all take effect or, if it throws, none. Loads within it see them at
   * once. Other threads that store wait for it; a call within another one is part of that.
   */
  public <T> T allOrNothing(Supplier<T> work) {
    return transaction(work, /* keep= */ true);
  }

  /** Does work, and then undoes its stores. */
  public <T> T leavingNoTrace(Supplier<T> work) {
    return transaction(work, /* keep= */ false);
  }

  private <T> T transaction(Supplier<T> work, boolean keep) {
    if (storing.isHeldByCurrentThread()) {
      return work.get();
    }
    storing.lock();
    try {
      List<Integer> ids = List.copyOf(byId.keySet());
      List<String> names = List.copyOf(byName.keySet());
      boolean done = false;
      try {
        T result = work.get();
        done = true;
        return result;
      } finally {
        if (!done || !keep) {
          // A buffer goes with its first store, lest an undone run should fix its shape.
          byId.keySet().retainAll(Set.copyOf(ids));
          byName.keySet().retainAll(Set.copyOf(names));
        }
        settle(done && keep);
      }
    } finally {
      storing.unlock();
    }
  }

  private void settle(boolean keep) {
    byId.values().forEach(entries -> entries.settle(keep));
    byName.values().forEach(entries -> entries.settle(keep));
  }

  private void write(Supplier<Entries> buffer, int entry, Tensor data) {
    boolean alone = !storing.isHeldByCurrentThread();
    storing.lock();
    try {
      Entries entries = buffer.get();
      entries.store(entry, data);
      if (alone) {
        entries.settle(/* keep= */ true);
      }
    } finally {
      storing.unlock();
    }
  }

  /** Gives a buffer at least that many entries. It has one otherwise. */
  public void declare(int id, int entries) {
    if (entries > entriesOf(id)) {
      declaredEntries.merge(id, entries, Math::max);
    }
  }

  private int entriesOf(int id) {
    return declaredEntries.getOrDefault(id, 1);
  }

  /** Returns the type of what a buffer holds, once something has been stored in it. */
  public Optional<TensorType> typeOf(int id) {
    return Optional.ofNullable(byId.get(id)).map(entries -> entries.type);
  }

  /**
   * Copies an entry into a tensor.
   *
   * @throws InvalidInputException if there is no such entry, or the buffer holds another type
   */
  public void load(int id, long entry, Tensor into) {
    check(id, entry, into.type());
    Entries entries = byId.get(id);
    if (entries != null && entry < entries.count) {
      entries.load((int) entry, into);
    } else {
      into.bytes().fill((byte) 0);
    }
  }

  /**
   * Copies a tensor into an entry.
   *
   * @throws InvalidInputException if there is no such entry, or the buffer holds another type
   */
  public void store(int id, long entry, Tensor data) {
    write(() -> withRoom(id, entry, data.type()), (int) entry, data);
  }

  private Entries withRoom(int id, long entry, TensorType type) {
    check(id, entry, type);
    Entries entries = byId.get(id);
    if (entries == null || entries.count <= entry) {
      entries =
          entries == null
              ? new Entries(type, entriesOf(id), files)
              : entries.grownTo(entriesOf(id), files);
      byId.put(id, entries);
    }
    return entries;
  }

  private void check(int id, long entry, TensorType type) {
    int count = entriesOf(id);
    if (entry < 0 || entry >= count) {
      throw new InvalidInputException(
          "remote buffer %s has %s, so there is no entry %d; for more, set '%s' on a load or store of it"
              .formatted(
                  RemoteBuffer.nameOf(id),
                  count == 1 ? "only entry 0" : "entries 0 to " + (count - 1),
                  entry,
                  Transfer.ENTRIES));
    }
    TensorType held = typeOf(id).orElse(type);
    if (!held.equals(type)) {
      throw new InvalidInputException(
          "remote buffer %s holds %s, not %s; a buffer keeps the shape of the first tensor stored in it"
              .formatted(RemoteBuffer.nameOf(id), held, type));
    }
  }

  /** Returns the latest data of a tensor that is kept here, and not a copy of it. */
  public Optional<Tensor> find(String name) {
    return Optional.ofNullable(byName.get(name)).map(entries -> entries.latest(0));
  }

  /** As {@link #find}, for a tensor that starts as a copy of the given one. */
  public Tensor findOrPut(String name, Tensor first) {
    return byName.computeIfAbsent(name, _ -> startingAs(first)).latest(0);
  }

  /** Keeps a copy of the data under a name. This is a store like any other. */
  public void put(String name, Tensor data) {
    Entries entries = byName.get(name);
    if (entries != null && entries.type.equals(data.type())) {
      write(() -> entries, 0, data);
    } else {
      byName.put(name, startingAs(data));
    }
  }

  private Entries startingAs(Tensor first) {
    Entries entries = new Entries(first.type(), 1, files);
    entries.latest(0).bytes().copyFrom(first.bytes());
    return entries;
  }

  /** Returns a tensor of zeros that lies off the heap, and belongs to no buffer. */
  public Tensor allocate(TensorType type) {
    return Tensor.wrap(type, files.allocate(type.byteSize()));
  }
}
